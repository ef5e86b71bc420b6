'use strict';
// The machine and the user. What Linux offers as text is read from /proc and /sys.

const { validateInt32 } = require('internal/validate');

const native = binding('os');

/** /proc/stat counts in hundredths of a second. */
const MS_PER_TICK = 10;

/** @template T @param {T | Status} result @param {string} syscall as Node names it */
function checked(result, syscall) {
  if (typeof result !== 'number' || result >= 0) return /** @type {T} */ (result);
  const { errorMessage, errorName, systemError } = require('internal/system_errors');
  const context = {
    errno: result,
    code: errorName(result),
    message: errorMessage(result),
    syscall,
  };
  throw systemError('ERR_SYSTEM_ERROR', 'A system error occurred', context);
}

/** Empty where a kernel or a container does not offer the file. @param {string} path @returns {string} */
function kernelText(path) {
  try {
    return require('fs').readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'EACCES'].includes(error.code)) return '';
    throw error;
  }
}

const names = () => checked(native.names(), 'uv_os_uname');

/** @param {string} field */
function memoryBytes(field) {
  const kilobytes = new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(kernelText('/proc/meminfo'));
  return Number(kilobytes?.[1] ?? 0) * 1024;
}

function availableParallelism() {
  const group = /^0::(.*)/m.exec(kernelText('/proc/self/cgroup'))?.[1] ?? '';
  const [quota, period] = kernelText(`/sys/fs/cgroup${group}/cpu.max`).split(' ').map(Number);
  const limit = quota > 0 ? Math.floor(quota / period) : Infinity;
  return Math.max(1, Math.min(native.usableProcessors(), limit));
}

function cpus() {
  const models = [...kernelText('/proc/cpuinfo').matchAll(/^model name\s*: (.*)/gm)];
  return [...kernelText('/proc/stat').matchAll(/^cpu(\d+) (.*)/gm)].map(([, id, ticks], index) => {
    const [user, nice, sys, idle, , irq] = ticks.split(' ').map((count) => +count * MS_PER_TICK);
    const kilohertz = +kernelText(`/sys/devices/system/cpu/cpu${id}/cpufreq/scaling_max_freq`);
    const model = models[index]?.[1] ?? 'unknown';
    return { model, speed: Math.trunc(kilohertz / 1000), times: { user, nice, sys, idle, irq } };
  });
}

function loadavg() {
  const [one = 0, five = 0, fifteen = 0] = kernelText('/proc/loadavg').split(' ').map(Number);
  return [one, five, fifteen];
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const interfaces = {};
  for (const entry of checked(native.addresses(), 'uv_interface_addresses')) {
    const { name, address, netmask, internal, scopeid } = entry;
    const mac = require('buffer')
      .Buffer.from(entry.mac)
      .toString('hex')
      .replace(/..(?!$)/g, '$&:');
    const family = scopeid === undefined ? 'IPv4' : 'IPv6';
    const common = { address, netmask, family, mac, internal, cidr: `${address}/${entry.prefix}` };
    (interfaces[name] ??= []).push(scopeid === undefined ? common : { ...common, scopeid });
  }
  return interfaces;
}

/** @param {{ encoding?: string }} [options] */
function userInfo(options) {
  const { uid, gid, username, homedir, shell } = checked(native.user(), 'uv_os_get_passwd');
  const encoding = options?.encoding;
  /** @param {string} text */
  const decode = (text) => {
    const bytes = require('buffer').Buffer.from(text, 'latin1');
    if (encoding === 'buffer') return bytes;
    return bytes.toString(require('internal/encodings').normalizeEncoding(encoding));
  };
  const info = { uid, gid, username: decode(username), homedir: decode(homedir) };
  return Object.assign(Object.create(null), info, { shell: shell === null ? null : decode(shell) });
}

function tmpdir() {
  const process = require('process');
  const { TMPDIR, TMP, TEMP } = process.env;
  return (native.cacheFolder() || TMPDIR || TMP || TEMP || '/tmp').replace(/(?<=.)\/$/, '');
}

function getPriority(pid = 0) {
  validateInt32(pid, 'pid');
  return checked(native.getPriority(pid), 'uv_os_getpriority').priority;
}

/** @param {number} pid @param {number} [priority] */
function setPriority(pid, priority) {
  if (priority === undefined) [pid, priority] = [0, pid];
  validateInt32(pid, 'pid');
  validateInt32(priority, 'priority', -20, 19);
  checked(native.setPriority(pid, priority), 'uv_os_setpriority');
}

/** @satisfies {Record<string, () => string | number>} */
const facts = {
  arch: () => require('process').arch,
  availableParallelism,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  freemem: () => memoryBytes('MemAvailable'),
  homedir: () => require('process').env.HOME ?? userInfo().homedir,
  hostname: () => names().hostname,
  machine: () => names().machine,
  platform: () => require('process').platform,
  release: () => names().release,
  tmpdir,
  totalmem: () => memoryBytes('MemTotal'),
  type: () => names().type,
  uptime() {
    const read = () => Number(kernelText('/proc/uptime').split(' ')[0]);
    const isVirtual = require('internal/builtins').isLoaded('internal/virtual_time');
    return isVirtual ? require('internal/virtual_time').systemUptime(read) : read();
  },
  version: () => names().version,
};
// As in Node, `${os.hostname}` gives the same as a call.
for (const fact of Object.values(facts))
  Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });

/** @param {object} object */
const bare = (object) => Object.setPrototypeOf(object, null);
const { dlopen, errno, signals } = binding('constants');

const constants = bare({
  UV_UDP_REUSEADDR: 4,
  dlopen: bare(dlopen),
  errno: bare(errno),
  signals: Object.freeze(bare(signals)),
  priority: bare({
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  }),
});

module.exports = {
  ...facts,
  cpus,
  getPriority,
  loadavg,
  networkInterfaces,
  setPriority,
  userInfo,
  constants,
  EOL: '\n',
  devNull: '/dev/null',
};
for (const name of ['constants', 'EOL', 'devNull']) {
  Object.defineProperty(module.exports, name, { writable: false });
}
