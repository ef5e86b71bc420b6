const { header, sharedObjects } = process.report.getReport();
console.log(/^2\.\d+$/.test(header.glibcVersionRuntime), header.processId === process.pid);
console.log(sharedObjects.some((path) => path.includes('/libc.so')));

console.log(navigator.userAgent, navigator.platform.startsWith('Linux '));
console.log(navigator.hardwareConcurrency === require('os').availableParallelism());
console.log(navigator.language === navigator.languages[0]);

const heap = require('v8').getHeapStatistics();
console.log(heap.used_heap_size > 0, heap.heap_size_limit > heap.total_heap_size);
console.log(module.isPreloading, process.features.require_module);
