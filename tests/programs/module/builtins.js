const { builtinModules, isBuiltin } = require('node:module');

console.log(require('path') === require('node:path'), builtinModules.includes('fs/promises'));
console.log(['fs', 'node:fs', 'test', 'node:test', 'node:node:test', 'x'].map(isBuiltin));
for (const id of ['node:absent', '', 1]) {
  try {
    require(id);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
