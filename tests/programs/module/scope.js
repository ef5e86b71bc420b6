console.log(this === exports, module.id, require.main === module, process.mainModule === module);
console.log(Object.keys(module), Object.keys(require), module.loaded, module.parent);
console.log(module.path === __dirname, require.cache[__filename] === module);
setImmediate(() => console.log(module.loaded));
