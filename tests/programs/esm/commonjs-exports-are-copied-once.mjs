import { written } from './fixtures/written.mjs';

const load = written({
  'plain.cjs': 'exports.count = 1; exports.bump = () => exports.count++;',
  'getter.cjs': `
    const state = { count: 1 };
    Object.defineProperty(exports, 'count', { enumerable: true, get() { return state.count; } });
    Object.defineProperty(exports, ['un', 'seen'].join(''), { get: () => console.log('read') });
    exports.bump = () => state.count++;`,
  'by-name.mjs': `import { bump } from './plain.cjs?name'; bump();`,
  'by-default.mjs': `import a from './plain.cjs'; import b from './getter.cjs'; a.bump(); b.bump();`,
});
await load('by-default.mjs');
console.log((await load('plain.cjs')).count, (await load('getter.cjs')).count);
await load('by-name.mjs');
const named = await load('plain.cjs?name');
console.log(named.count, named.default.count);
