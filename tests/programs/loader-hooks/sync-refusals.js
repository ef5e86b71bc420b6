const { registerHooks } = require('node:module');
const hooks = require('./fixtures/refusals.cjs');

const show = ({ name, code, message }) => console.log('  ', name, code, code ? message : '');

async function main() {
  try {
    registerHooks({ load: 1 });
  } catch (error) {
    show(error);
  }
  registerHooks(hooks);
  for (const specifier of hooks.specifiers) {
    console.log(specifier);
    await import(specifier).catch(show);
    try {
      require(specifier);
    } catch (error) {
      show(error);
    }
  }
}
main();
