// What the hooks are asked and told, for each kind of require and import.
const { registerHooks } = require('node:module');

const short = (text) => `${text}`.replace(/^.*\/loader-hooks\//, '');
const kindOf = (source) => (source == null ? source : source.constructor.name);
const hooks = registerHooks({
  resolve(specifier, context, next) {
    const { conditions, importAttributes, parentURL } = context;
    const result = next(specifier, context);
    console.log('resolve', specifier, short(parentURL), `${conditions}`, importAttributes);
    console.log('  ', short(result.url), result.format);
    return result;
  },
  load(url, context, next) {
    const result = next(url, context);
    console.log('load', short(url), context.format, result.format, kindOf(result.source));
    return result;
  },
});

async function main() {
  require('./fixtures/plain.cjs');
  require('./fixtures/plain.cjs');
  require('path');
  require('./fixtures/esm.mjs');
  console.log(short(require.resolve('./fixtures/detected.js')), require.resolve('fs'));
  await import('./fixtures/detected.js');
  console.log((await import('./fixtures/undeclared.js')).kind);
  const json = await import('./fixtures/data.json', { with: { type: 'json' } });
  await import('./fixtures/note.txt').catch((error) => console.log(error.code));
  await import('data:text/javascript,');
  hooks.deregister();
  console.log(json.default === require('./fixtures/data.json'));
  await import('node:util');
}
main();
