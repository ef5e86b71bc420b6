import { empty, passing, sharing } from './fixtures/wasm.mjs';
import { written } from './fixtures/written.mjs';

const load = written({
  'next.mjs': `console.log('next runs'); export const next = (n) => n + 1;`,
  'good.wasm': passing('./next.mjs', 'next'),
  'user.mjs': `import { passed, level } from './good.wasm'; console.log(passed(level));`,
  'sharing.wasm': sharing('./good.wasm'),
  'lacking.wasm': passing('./next.mjs', 'absent'),
  'lost.wasm': passing('./absent.mjs', 'next'),
  'reserved-module.wasm': passing('wasm-js:x', 'next'),
  'reserved-import.wasm': passing('./next.mjs', 'wasm:x'),
  'reserved-export.wasm': passing('./next.mjs', 'next', 'wasm-js:x'),
  'garbage.wasm': 'text',
  'no-default.mjs': `import whole from './good.wasm';`,
});
await load('user.mjs');
console.log(Object.keys(await load('good.wasm')), (await load('sharing.wasm')).shared);
console.log(Object.keys(await import(`data:application/wasm;base64,${empty.toString('base64')}`)));
for (const name of [
  ...['lacking.wasm', 'lost.wasm', 'garbage.wasm', 'no-default.mjs'],
  ...['reserved-module.wasm', 'reserved-import.wasm', 'reserved-export.wasm'],
]) {
  await load(name).catch((error) => console.log(name, error.name, error.code));
}
