'use strict';

const { validateNumber, validateObject } = require('internal/validate');

const native = binding('usage');

const RESOURCE_FIELDS = [
  ...['userCPUTime', 'systemCPUTime', 'maxRSS', 'sharedMemorySize', 'unsharedDataSize'],
  ...['unsharedStackSize', 'minorPageFault', 'majorPageFault', 'swappedOut', 'fsRead', 'fsWrite'],
  ...['ipcSent', 'ipcReceived', 'signalsCount', 'voluntaryContextSwitches'],
  'involuntaryContextSwitches',
];

/** @param {number} errno @param {string} syscall */
const failure = (errno, syscall) => require('internal/system_errors').fileError(errno, syscall);

/** @param {boolean} ofThread */
function readResources(ofThread) {
  const fields = native.resources(ofThread);
  if (typeof fields === 'number') throw failure(fields, 'uv_getrusage');
  return fields;
}

function resourceUsage() {
  return Object.fromEntries(readResources(false).map((value, i) => [RESOURCE_FIELDS[i], value]));
}

/** @typedef {{ user: number, system: number }} CpuTimes */

/** @param {CpuTimes} previous */
function validateCpuTimes(previous) {
  validateObject(previous, 'prevValue');
  for (const key of /** @type {const} */ (['user', 'system'])) {
    const time = previous[key];
    const name = `prevValue.${key}`;
    validateNumber(time, name);
    if (time >= 0 && time <= Number.MAX_SAFE_INTEGER) continue;
    throw require('internal/errors').invalidArgValue(name, time, 'is invalid', RangeError);
  }
}

/** @param {boolean} ofThread @param {CpuTimes} [previous] */
function cpuTimesSince(ofThread, previous) {
  const [user, system] = readResources(ofThread);
  if (!previous) return { user, system };
  validateCpuTimes(previous);
  return { user: user - previous.user, system: system - previous.system };
}

/** @param {CpuTimes} [previous] */
const cpuUsage = (previous) => cpuTimesSince(false, previous);
/** @param {CpuTimes} [previous] */
const threadCpuUsage = (previous) => cpuTimesSince(true, previous);

function rss() {
  const size = native.residentSize();
  if (size < 0) throw failure(size, 'uv_resident_set_memory');
  return size;
}

function memoryUsage() {
  const { used, capacity, external } = native.heap();
  return { rss: rss(), heapTotal: capacity, heapUsed: used, external, arrayBuffers: external };
}
memoryUsage.rss = rss;

/** A figure of this process's control group, under cgroup v2; else 0. @param {string} file */
function readControlGroup(file) {
  const fs = require('fs');
  try {
    const group = /^0::(.*)$/m.exec(String(fs.readFileSync('/proc/self/cgroup')))?.[1];
    return Number(String(fs.readFileSync(`/sys/fs/cgroup${group}/${file}`))) || 0;
  } catch {
    return 0;
  }
}

const constrainedMemory = () => readControlGroup('memory.max');

function availableMemory() {
  const limit = constrainedMemory();
  if (limit === 0) return require('internal/builtins').requireBuiltin('os').freemem();
  return Math.max(0, limit - readControlGroup('memory.current'));
}

module.exports = {
  availableMemory,
  constrainedMemory,
  cpuUsage,
  memoryUsage,
  resourceUsage,
  threadCpuUsage,
};
