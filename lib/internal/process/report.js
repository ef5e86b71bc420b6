'use strict';
// process.report. Packages read it to learn which C library they run on.

const { requireBuiltin } = require('internal/builtins');
const { notImplemented } = require('internal/errors');
const { toSignalNumber } = require('internal/signal_numbers');
const { validateBoolean, validateObject, validateString } = require('internal/validate');

const { flags } = binding('startup');

const settings = {
  directory: flags['report-dir'] ?? '',
  filename: flags['report-filename'] ?? '',
  compact: Boolean(flags['report-compact']),
  excludeNetwork: Boolean(flags['report-exclude-network']),
  excludeEnv: Boolean(flags['report-exclude-env']),
  signal: flags['report-signal'] ?? 'SIGUSR2',
};
let writtenCount = 0;

function sharedObjects() {
  const maps = requireBuiltin('fs').readFileSync('/proc/self/maps', 'utf8');
  return [...new Set(maps.match(/\/.*\.so(?:\.\d+)*$/gm))];
}

const networkInterfaces = () =>
  Object.entries(requireBuiltin('os').networkInterfaces()).flatMap(([name, addresses]) =>
    addresses.map((/** @type {Record<string, unknown>} */ { cidr: _, ...facts }) => ({
      name,
      ...facts,
    })),
  );

/** @param {string} trigger @param {string | null} filename */
function header(trigger, filename) {
  const process = require('process');
  const os = requireBuiltin('os');
  return {
    event: 'JavaScript API',
    trigger,
    filename,
    dumpEventTime: new Date().toISOString(),
    processId: process.pid,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    glibcVersionRuntime: binding('process').glibcVersion(),
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    osName: os.type(),
    osRelease: os.release(),
    osVersion: os.version(),
    osMachine: os.machine(),
    ...(settings.excludeNetwork ? {} : { networkInterfaces: networkInterfaces() }),
    host: os.hostname(),
  };
}

/** @param {Error} error */
function javascriptStack(error) {
  const [message, ...frames] = `${error.stack ?? 'No stack.'}`.split('\n');
  const properties = Object.entries(error).map(([key, value]) => [key, String(value)]);
  return {
    message,
    stack: frames.map((frame) => frame.trim()),
    errorProperties: Object.fromEntries(properties),
  };
}

/** @param {string} trigger @param {string | null} filename @param {Error} [error] */
function makeReport(trigger, filename, error = new Error('JavaScript Callstack')) {
  validateObject(error, 'err');
  return {
    header: header(trigger, filename),
    javascriptStack: javascriptStack(error),
    ...(settings.excludeEnv ? {} : { environmentVariables: { ...require('process').env } }),
    sharedObjects: sharedObjects(),
  };
}

function newFilename() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const time = local.slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  const { threadId } = requireBuiltin('worker_threads');
  const serial = `${++writtenCount}`.padStart(3, '0');
  return `report.${time}.${require('process').pid}.${threadId}.${serial}.json`;
}

const report = {
  /** @param {string | Error} [file] @param {Error} [error] @returns {string} */
  writeReport(file, error) {
    if (typeof file === 'object' && file !== null) [file, error] = [undefined, file];
    if (file !== undefined) validateString(file, 'file');
    const process = require('process');
    const name = file || settings.filename || newFilename();
    const text = `${JSON.stringify(makeReport('API', name, error), null, settings.compact ? 0 : 2)}\n`;
    if (name === 'stdout' || name === 'stderr') {
      (name === 'stdout' ? process.stdout : process.stderr).write(text);
      return name;
    }
    requireBuiltin('fs').writeFileSync(
      settings.directory ? `${settings.directory}/${name}` : name,
      text,
    );
    process.stderr.write(`\nWriting Node.js report to file: ${name}\nNode.js report completed\n`);
    return name;
  },
  /** @param {Error} [error] */
  getReport: (error) => makeReport('GetReport', null, error),
};

for (const [name, first] of Object.entries(settings)) {
  Object.defineProperty(report, name, {
    enumerable: true,
    get: () => Reflect.get(settings, name),
    set(value) {
      if (typeof first === 'boolean') validateBoolean(value, name);
      else validateString(value, name);
      if (name === 'signal') toSignalNumber(value);
      Reflect.set(settings, name, value);
    },
  });
}
for (const name of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(report, name, {
    enumerable: true,
    get: () => false,
    set(isOn) {
      validateBoolean(isOn, 'trigger');
      if (isOn) throw notImplemented(`process.report.${name}`);
    },
  });
}

module.exports = { report };
