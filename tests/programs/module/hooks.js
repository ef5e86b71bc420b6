const Module = require('module');

const resolveFilename = Module._resolveFilename;
Module._resolveFilename = (request, ...rest) =>
  request === 'virtual' ? '/virtual/a.up.txt' : resolveFilename(request, ...rest);
require.extensions['.up.txt'] = (loading, filename) =>
  loading._compile('module.exports = [__dirname, module.paths]', filename);
console.log(require('virtual'));

const load = Module._load;
Module._load = (request, ...rest) => (request === 'os' ? 'replaced' : load(request, ...rest));
console.log(require('os'));

console.log(Module._nodeModulePaths('/a/node_modules/b'), Module._nodeModulePaths('/'));
console.log(Module.wrap('x'));
