import { createRequire, registerHooks } from 'node:module';

const require = createRequire(import.meta.url);
const made = (format, source) => ({ format, source, shortCircuit: true });
const sources = {
  'made:esm': made('module', 'export const { url } = import.meta; export * from "made:bytes"'),
  'made:bytes': made('module', new TextEncoder().encode('export const bytes = "é"')),
  'made:cjs': made('commonjs', 'exports.named = __filename'),
  'made:json': made('json', '[1]'),
  'node:zlib': made('commonjs', 'exports.replaced = true'),
};
registerHooks({
  resolve: (specifier, context, next) =>
    specifier.startsWith('made:') ? { url: specifier, shortCircuit: true } : next(specifier),
  load: (url, context, next) => sources[url] ?? next(url),
});
console.log({ ...(await import('made:esm')) });
console.log((await import('made:cjs')).named, require('made:cjs'));
console.log((await import('made:json')).default);
console.log(require('zlib'));
console.log(import.meta.resolve('made:x'), import.meta.resolve('./absent.js').endsWith('.js'));

const tagging = (tag) =>
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, { format: 'module' });
      const text = `${loaded.source}`.trim();
      const source = text.startsWith('export') ? text : `export default "${text}"`;
      return { format: 'module', source: `${source} + " ${tag}"` };
    },
  });
const [older, newer] = [tagging('older'), tagging('newer')];
console.log((await import('./fixtures/note.txt')).default);
older.deregister();
older.deregister();
console.log((await import('./fixtures/note.txt?again')).default);
newer[Symbol.dispose]();
await import('./fixtures/note.txt?last').catch((error) => console.log(error.code));

registerHooks({
  resolve: (specifier, { conditions }, next) =>
    next(specifier, { conditions: ['mine', ...conditions] }),
});
console.log(await require('./fixtures/branches/ask.cjs')());
