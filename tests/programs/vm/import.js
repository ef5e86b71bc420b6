const vm = require('node:vm');

const code = 'import("node:path")';
const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;

async function main() {
  console.log((await vm.runInThisContext(code, { importModuleDynamically })).sep);
  const sandbox = {};
  console.log((await vm.runInNewContext(code, sandbox, { importModuleDynamically })).sep, sandbox);
  console.log((await vm.compileFunction(`return ${code}`, [], { importModuleDynamically })()).sep);
  await vm.runInThisContext(code).catch((error) => console.log(error.code));
}
main();
