'use strict';
// The engine is not V8, so rondo has only the format of its values and the size of the heap.

const { requireBuiltin } = require('internal/builtins');
const { codedError, defineMissing, notImplemented } = require('internal/errors');
const { defineLazy } = require('internal/lazy');

/** Of the readings so far, as malloc keeps no peak. */
let mostMalloced = 0;

/** With no limit set, the heap has all the memory that there is. */
function getHeapStatistics() {
  const { availableMemory, constrainedMemory } = require('internal/process/usage');
  const { used, capacity, external, limit } = binding('usage').heap();
  const { code, holds, contexts, malloced } = binding('usage').heapDetails();
  mostMalloced = Math.max(mostMalloced, malloced);
  return {
    total_heap_size: capacity,
    total_heap_size_executable: code,
    total_physical_size: capacity,
    total_available_size: limit ? Math.max(limit - used, 0) : availableMemory(),
    used_heap_size: used,
    heap_size_limit: limit || constrainedMemory() || requireBuiltin('os').totalmem(),
    malloced_memory: malloced,
    peak_malloced_memory: mostMalloced,
    does_zap_garbage: 0,
    number_of_native_contexts: contexts,
    number_of_detached_contexts: 0,
    total_global_handles_size: holds,
    used_global_handles_size: holds,
    external_memory: external,
  };
}

function notBuildingSnapshot() {
  const message = 'Operation cannot be invoked when not building startup snapshot';
  throw codedError(Error, 'ERR_NOT_BUILDING_SNAPSHOT', message);
}

/** Test runners call these always. Node does nothing unless coverage was asked for. @param {string} name */
const coverageControl = (name) => () => {
  if (require('process').env.NODE_V8_COVERAGE) throw notImplemented(`v8.${name}`);
};

/** Tests get gc() by setting --expose-gc and making a context. @param {string} text */
function setFlagsFromString(text) {
  require('internal/validate').validateString(text, 'flags');
  for (const word of text.match(/\S+/g) ?? []) {
    // It only saves memory in V8, and vitest's vm pools set it.
    if (word === '--no-compilation-cache') continue;
    const match = /^--(no-?)?(expose-gc|abort-on-uncaught-exception)$/.exec(
      word.replaceAll('_', '-'),
    );
    if (!match) throw notImplemented(`v8.setFlagsFromString('${word}')`);
    binding('startup').flags[match[2]] = !match[1];
  }
}

const v8 = {
  getHeapStatistics,
  setFlagsFromString,
  stopCoverage: coverageControl('stopCoverage'),
  takeCoverage: coverageControl('takeCoverage'),
  promiseHooks: {},
  startupSnapshot: {
    addDeserializeCallback: notBuildingSnapshot,
    addSerializeCallback: notBuildingSnapshot,
    setDeserializeMainFunction: notBuildingSnapshot,
    isBuildingSnapshot: () => false,
  },
};

defineLazy(v8, 'serialize', () => require('internal/serialization').serialize);
defineLazy(v8, 'deserialize', () => require('internal/serialization').deserialize);
defineMissing(v8.promiseHooks, 'v8.promiseHooks', [
  'createHook',
  'onInit',
  'onBefore',
  'onAfter',
  'onSettled',
]);
defineMissing(v8, 'v8', [
  ...['Serializer', 'Deserializer', 'DefaultSerializer', 'DefaultDeserializer', 'GCProfiler'],
  ...['getHeapSpaceStatistics', 'getHeapCodeStatistics', 'getCppHeapStatistics'],
  ...['getHeapSnapshot', 'writeHeapSnapshot', 'setHeapSnapshotNearHeapLimit', 'queryObjects'],
  ...['startCpuProfile', 'startHeapProfile', 'setHeapProfileNearHeapLimit'],
  ...['cachedDataVersionTag', 'isStringOneByteRepresentation'],
]);

module.exports = v8;
