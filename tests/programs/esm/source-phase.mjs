import { passing } from './fixtures/wasm.mjs';
import { written } from './fixtures/written.mjs';

const load = written({
  'host.wasm': passing('env', 'double'),
  'plain.mjs': `export default 'a default'; console.log('plain runs');`,
  'static.mjs': `
    import source compiled from './host.wasm';
    import source from from './host.wasm';
    export { compiled };
    const { exports } = new WebAssembly.Instance(compiled, { env: { double: (n) => 2 * n } });
    console.log(exports.passed(21), from === compiled, compiled === await import.source('./host.wasm'));`,
  'script.cjs': `exports.result = import.source('./host.wasm');`,
  'of-javascript.mjs': `import source plain from './plain.mjs';`,
  'of-javascript-later.mjs': `await import.source('./plain.mjs');`,
  'named-source.mjs': `import source from './plain.mjs'; console.log(source);`,
  'with-a-list.mjs': `import source { a } from './host.wasm';`,
});
const { compiled } = await load('static.mjs');
console.log(
  compiled instanceof WebAssembly.Module,
  compiled === (await (await load('script.cjs')).result),
);
for (const name of ['of-javascript', 'of-javascript-later', 'named-source', 'with-a-list']) {
  await load(`${name}.mjs`).catch((error) => console.log(name, error.name, error.code));
}
