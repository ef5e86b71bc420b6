// Holds the scanner against acorn on JavaScript files, plain and with each tool's probes.
//
//   node tests/scanner/main.js [--every=N] [--max-size=BYTES] [--no-probes] EDIT FOLDER...
//
// EDIT is the program built from edit.c.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { checkEdits } = require('./expected.js');
const { outlineOf, compareOutlines } = require('./outline.js');
const { edit, loadProbers } = require('./scanner.js');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    'max-size': { type: 'string' },
    'no-probes': { type: 'boolean' },
  },
});
const [program, ...folders] = positionals;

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

function check({ type, outline }, source) {
  const edited = edit(program, source, type);
  if (edited.text === undefined) throw new Error('it was declined');
  if (source === outline.text) checkEdits(outline.nodes[0], source, edited);
  if (edited.text === outline.text) return false;
  const head = type === 'module' ? `(async function(){'use strict';${edited.open}` : '(function(){';
  const whole = `${head}${edited.text.replace(/^#!/, '//')}\n${edited.close}})`;
  compareOutlines(outline, outlineOf(whole, 'script'), head.length);
  return true;
}

function filesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(name);
    return entry.isFile() && /\.[cm]?js$/.test(name) ? [name] : [];
  });
}

async function main() {
  const ways = { plain: (source) => source, ...(values['no-probes'] ? {} : await loadProbers()) };
  const files = folders
    .flatMap(filesIn)
    .sort()
    .filter((file, index) => index % values.every === 0)
    .filter((file) => !(fs.statSync(file).size > values['max-size']));
  const counts = { files: files.length, unparsed: 0, edited: 0, failed: 0 };
  for (const file of files) {
    const source = fs.readFileSync(file, 'utf8');
    const parsed = parseEitherWay(source);
    if (!parsed && !file.includes('node_modules')) throw new Error(`acorn cannot parse ${file}`);
    if (!parsed) counts.unparsed++;
    for (const [name, addProbes] of parsed ? Object.entries(ways) : []) {
      try {
        const probed = addProbes(source, parsed.type);
        if (probed !== undefined && check(parsed, probed)) counts.edited++;
      } catch (error) {
        counts.failed++;
        console.log(`FAIL ${file} (${name}): ${error.message.slice(0, 400)}`);
      }
    }
  }
  console.log(counts);
  process.exitCode = counts.failed > 0 || counts.edited === 0 ? 1 : 0;
}

main();
