// Runs the scanner by edit.c, and the probes from the source tree.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const [MARK_OPEN, MARK_CLOSE] = ['\v\v\t', '\v\v\f'];
const KINDS = ['script', 'commonjs', 'module'];
const LINK_WORDS = 5;

/** `text` is absent if the scanner declined. */
function edit(program, source, type) {
  const head = Uint32Array.of(KINDS.indexOf(type), source.length);
  const input = Buffer.concat([Buffer.from(head.buffer), Buffer.from(source, 'utf16le')]);
  const output = execFileSync(program, { input, maxBuffer: Infinity });
  let at = 0;
  const word = () => output.readUInt32LE((at += 4) - 4);
  const string = (size = 2 * word()) => output.toString('utf16le', at, (at += size));
  const status = word();
  const links = Array.from({ length: word() }, () => Array.from({ length: LINK_WORDS }, word));
  const [open, text, close] = [string(), string(), string()];
  return { links, open, close, text: status === 0 ? text : undefined };
}

/** The ranges of `text` that were inserted, each with its offset in the text as written. */
function insertionsIn(text) {
  const insertions = [];
  let [depth, start, growth] = [0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(/\v\v[\t\f]/g)) {
    if (mark === MARK_OPEN && depth++ === 0) start = index;
    if (mark === MARK_OPEN || --depth > 0) continue;
    const end = index + mark.length;
    const code = text.slice(start + mark.length, index);
    insertions.push({ start, end, at: start - growth, code });
    growth += end - start;
  }
  return insertions;
}

const modules = new Map();

/** Programs cannot require lib/internal/. */
function internal(id) {
  if (!modules.has(id)) {
    const filename = path.join(__dirname, '../../lib', `${id}.js`);
    modules.set(id, { exports: {} });
    const text = fs.readFileSync(filename, 'utf8');
    const body = vm.compileFunction(text, ['require', 'module', 'binding'], { filename });
    body(internal, modules.get(id), () => ({ MARK_OPEN, MARK_CLOSE }));
  }
  return modules.get(id).exports;
}

/** Each way in which a source comes to the scanner. */
async function loadProbers() {
  modules.set('npm:acorn', { exports: require('acorn') });
  modules.set('npm:acorn-import-phases', { exports: require('acorn-import-phases') });
  modules.set('npm:magic-string', { exports: await import('magic-string') });
  const { probe } = internal('internal/probes/text');
  const { addProbes } = internal('internal/trace/probes');
  const { withProbes } = internal('internal/doctor/probes');
  return {
    tracing: (source, type) =>
      probe(source, type, (program, text) =>
        addProbes(program, text, () => 1, {
          placeAt: (line, column) => [0, line, column],
          nameAt() {},
        }),
      ),
    doctor: (source, type) => withProbes(source, type, 0, false)?.text,
    'doctor, in a package': (source, type) => withProbes(source, type, 0, true)?.text,
  };
}

module.exports = { edit, insertionsIn, internal, loadProbers };
