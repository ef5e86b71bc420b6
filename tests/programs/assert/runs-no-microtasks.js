const assert = require('node:assert');

// Long lists take another way through the engine, which must not drain its queue.
queueMicrotask(() => console.log('microtask'));
assert.deepStrictEqual(Buffer.alloc(4e6), Buffer.alloc(4e6));
console.log('compared');
