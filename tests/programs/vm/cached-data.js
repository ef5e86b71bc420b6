const vm = require('node:vm');

const made = new vm.Script('1 + 1', { produceCachedData: true });
console.log(made.cachedDataProduced, Buffer.isBuffer(made.cachedData), made.cachedDataRejected);
for (const cachedData of [made.cachedData, made.createCachedData()]) {
  const script = new vm.Script('1 + 1', { cachedData });
  console.log(script.cachedDataRejected, script.runInThisContext());
}
console.log(new vm.Script('10 + 1', { cachedData: made.cachedData }).cachedDataRejected);

const { cachedData } = vm.compileFunction('return 1', [], { produceCachedData: true });
console.log(vm.compileFunction('return 1', [], { cachedData }).cachedDataRejected);
console.log(typeof vm.SourceTextModule);

// Node runs the cached code in place of a source of the same length. The source must not run unannounced.
const decoy = new vm.Script('3 + 4', { cachedData: made.cachedData });
console.log(decoy.cachedDataRejected || decoy.runInThisContext() === 2);
