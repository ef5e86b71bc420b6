// The startup workload as an ES module. Every run but the first finds it in the cache.
setImmediate(() => console.log('ok'));
export {};
