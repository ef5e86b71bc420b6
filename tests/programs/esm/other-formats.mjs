import whole, { one, two } from './fixtures/passes-on.cjs';
import data from './fixtures/data.json' with { type: 'json' };
import { kind } from './fixtures/detected.js';
import fs, { readFileSync } from 'node:fs';
import { createRequire, syncBuiltinESMExports } from 'module';
import inline from 'data:text/javascript,export default 1%2B1';

const require = createRequire(import.meta.url);
console.log(one, two, data, kind, inline, data === require('./fixtures/data.json'));
setTimeout(() => console.log(one, whole.one), 20);
console.log(require('./fixtures/default-class.mjs').__esModule, require('./fixtures/detected.js'));
console.log(Object.keys(import.meta), import.meta.main, import.meta.resolve('fs'));
console.log(
  import.meta.resolve('./a b?q').slice(-8),
  import.meta.filename.startsWith(import.meta.dirname),
);

const original = fs.readFileSync;
fs.readFileSync = () => {};
console.log(readFileSync === original);
syncBuiltinESMExports();
console.log(readFileSync === original);
fs.readFileSync = original;
