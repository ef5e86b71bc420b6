'use strict';
// The engine is not V8, so all that rondo has of this module is the format of its values.

const { defineMissing } = require('internal/errors');
const { deserialize, serialize } = require('internal/serialization');

module.exports = { serialize, deserialize };

defineMissing(module.exports, 'v8', [
  ...['Serializer', 'Deserializer', 'DefaultSerializer', 'DefaultDeserializer', 'GCProfiler'],
  ...[
    'getHeapStatistics',
    'getHeapSpaceStatistics',
    'getHeapCodeStatistics',
    'getCppHeapStatistics',
  ],
  ...['getHeapSnapshot', 'writeHeapSnapshot', 'setHeapSnapshotNearHeapLimit', 'queryObjects'],
  ...['setFlagsFromString', 'cachedDataVersionTag', 'takeCoverage', 'stopCoverage'],
]);
