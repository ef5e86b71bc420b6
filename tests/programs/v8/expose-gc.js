// The usual way for a test to get gc() with no option on the command line.
const { setFlagsFromString } = require('v8');
const { runInNewContext } = require('vm');

console.log(runInNewContext('typeof gc'));
setFlagsFromString('--expose_gc');
const collect = runInNewContext('gc');
setFlagsFromString('--no-expose-gc --no-compilation-cache');
console.log(typeof globalThis.gc, runInNewContext('typeof gc'));

const references = Array.from({ length: 100 }, () => new WeakRef({}));
setImmediate(() => {
  collect();
  console.log(references.filter((reference) => reference.deref()).length < 50);
});
