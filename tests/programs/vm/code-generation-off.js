const vm = require('vm');

const EMPTY_MODULE = 'new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])';
const attempts = [
  '6 * 7',
  'eval("1")',
  '(0, eval)("1")',
  '(async () => {}).constructor("")',
  `new WebAssembly.Module(${EMPTY_MODULE})`,
  `WebAssembly.compile(${EMPTY_MODULE})`,
  `WebAssembly.instantiate(${EMPTY_MODULE})`,
];

async function main() {
  for (const codeGeneration of [{ strings: false }, { wasm: false }]) {
    const context = vm.createContext({}, { codeGeneration });
    for (const source of attempts) {
      try {
        console.log(typeof (await vm.runInContext(source, context)));
      } catch (error) {
        console.log(error.name, error.message);
      }
    }
  }
  console.log('other contexts:', vm.runInNewContext('eval("2")'), vm.runInThisContext('eval("3")'));
  vm.createContext({}, { codeGeneration: { strings: 0 } });
}
main().catch((error) => console.log(error.code));
