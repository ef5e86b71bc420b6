const show = (name) => (namespace) => console.log(name, typeof namespace.join);
(async () => {
  await import('node:path').then(show('plain'));
  await eval('import("node:path")').then(show('eval'));
  await (0, eval)('import("node:path")').then(show('indirect'));
  await new Function('name', 'return import(name)')('node:path').then(show('Function'));
  console.log((() => {}) instanceof Function, (() => {}).constructor === Function);
  console.log({ import: (text) => text }.import('a method'));
})();
