// Rewrites JavaScript files in each way that rondo does, and checks the results.
//
//   rondo tests/rewriting/main.js [--every=N] [--max-size=BYTES] FOLDER...
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const vm = require('node:vm');
const { outlineOf, compareOutlines } = require('./outline.js');

const modules = new Map();

/** Programs cannot require lib/internal/, so this reads it from the source tree. */
function internal(id) {
  if (id.startsWith('npm:')) return require(id.slice('npm:'.length));
  if (!modules.has(id)) {
    const filename = path.join(__dirname, '../../lib', `${id}.js`);
    modules.set(id, { exports: {} });
    const text = fs.readFileSync(filename, 'utf8');
    vm.compileFunction(text, ['require', 'module'], { filename })(internal, modules.get(id));
  }
  return modules.get(id).exports;
}

const { rewrite } = internal('internal/rewrite/rewrite');
const { addProbes } = internal('internal/rewrite/probes');
const { rewriteWithProbes } = internal('internal/rewrite/doctor_probes');

const WAYS = {
  loading: (source, type) => rewrite(source, type),
  tracing: (source, type) =>
    rewrite(source, type, (program, edits) => addProbes(program, edits, () => 1)),
  doctor: (source, type) => rewriteWithProbes(source, type, 0, false)?.result,
  'doctor, in a package': (source, type) => rewriteWithProbes(source, type, 0, true)?.result,
};

/** Nothing for a file that is not JavaScript, such as one with types. */
function parseEitherWay(source) {
  for (const type of ['commonjs', 'module']) {
    try {
      return { type, outline: outlineOf(source, type) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
}

function check(original, { text, shifts, shape }) {
  const { head, tail } = shape ?? { head: '(function(){', tail: '\n})' };
  const whole = head + text.replace(/^#!/, '//') + tail;
  new Function(whole);
  compareOutlines(original, outlineOf(whole, 'script', head.length, tail.length), shifts);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: 'string', default: '1' }, 'max-size': { type: 'string' } },
});
const files = positionals
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && /\.[cm]?js$/.test(entry.name))
  .map((entry) => path.join(entry.parentPath, entry.name))
  .sort()
  .filter((file, index) => index % values.every === 0)
  .filter((file) => !(fs.statSync(file).size > values['max-size']));

const counts = { files: files.length, unparsed: 0, rewritings: 0, failed: 0 };
for (const file of files) {
  const source = fs.readFileSync(file, 'utf8');
  const parsed = parseEitherWay(source);
  if (!parsed) counts.unparsed++;
  for (const [name, way] of parsed ? Object.entries(WAYS) : []) {
    try {
      const result = way(source, parsed.type);
      if (result?.text === undefined) continue;
      counts.rewritings++;
      check(parsed.outline, result);
    } catch (error) {
      counts.failed++;
      console.log(`FAIL ${file} (${name}): ${error}`);
    }
  }
}
console.log(counts);
process.exitCode = counts.failed > 0 || counts.rewritings === 0 ? 1 : 0;
