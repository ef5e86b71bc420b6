// Files as people really save them give what clean ones give, positions included.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

// Each script has a position on its first line, which a BOM could shift, and on its last.
const PROJECT = {
  'package.json': '{\n  "type": "module",\n  "imports": { "#old": "./old.cjs" }\n}\n',
  'data.json': '{\n  "word": "日本語"\n}\n',
  'node_modules/dep/package.json': '{\n  "main": "entry.js"\n}\n',
  'node_modules/dep/entry.js': 'exports.text = `two\nlines`;\n',
  'old.cjs': `exports.here = () => /:(\\d+:\\d+)/.exec(new Error().stack)[1];
exports.data = require('./data.json');
exports.later = (callback) => setTimeout(() => callback(), 5); // the end
`,
  'main.js': `import { here, later, data } from '#old'; setImmediate(() => console.log(here()));
import {
  text,
} from 'dep';
import imported from './data.json' with { type: 'json' };
console.log(JSON.stringify([text, data.word, imported.word]));
await new Promise(later);
console.log(/:(\\d+:\\d+)/.exec(new Error().stack)[1]); // the end
`,
  'stuck.js': 'async function wait() { await new Promise(() => {}); }\nawait wait(); // the end\n',
  'racy.cjs': `let first; setTimeout(() => (first ??= 'timer'));
setImmediate(() => require('assert').ok(first)); // the end
`,
};

const mark = (text) => `\ufeff${text}`;
const crlf = (text) => text.replaceAll('\n', '\r\n');
const FORMS = {
  'a BOM': { save: mark },
  CRLF: { save: crlf },
  'no last newline': { save: (text) => text.trimEnd() },
  'all three, under a path with spaces and Japanese': {
    save: (text) => mark(crlf(text.trimEnd())),
    folder: '私の 書類/50% #1',
  },
};

/** What each command makes of the project, and of the trace and schedule that it gives. */
function resultsOf({ save = (text) => text, folder = 'plain' }) {
  const files = Object.entries(PROJECT).map(([name, text]) => [`${folder}/${name}`, save(text)]);
  const cwd = path.join(scratch(Object.fromEntries(files)), folder);
  const run = (...args) => {
    const { status, stdout, stderr } = rondo(args, { cwd });
    return { status, stdout: stdout.replaceAll(cwd, ''), stderr: stderr.replaceAll(cwd, '') };
  };
  const resave = (name) => {
    const text = fs.readFileSync(path.join(cwd, name), 'utf8');
    fs.writeFileSync(path.join(cwd, name), save(text));
    return text;
  };
  const output = run('trace', '--virtual-time', '-o', '跡 1.jsonl', 'main.js');
  const events = resave('跡 1.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  run('explore', '-o', '順 1.schedule', 'racy.cjs');
  const { departures } = JSON.parse(resave('順 1.schedule'));
  run('doctor', '--json', '--blocked=99999', '-o', '診断 1.json', 'stuck.js');
  const { findings } = JSON.parse(resave('診断 1.json').replaceAll(cwd, ''));
  return {
    output,
    plain: run('--virtual-time', 'main.js'),
    positions: events.filter(({ at }) => at).map(({ e, at }) => `${e} ${at}`),
    steps: run('trace', '跡 1.jsonl'),
    // How long something waited is real time.
    findings: findings.map((finding) => ({ ...finding, ms: 0, totalMs: 0 })),
    departures,
    replay: run('replay', path.join(cwd, '順 1.schedule')),
  };
}

const clean = resultsOf({});

test('the clean files give the right results', () => {
  const stdout = '["two\\nlines","日本語","日本語"]\n1:40\n8:31\n';
  assert.deepEqual(clean.output, { status: 0, stdout, stderr: '' });
  assert.deepEqual(clean.plain, clean.output);
  assert.ok(clean.positions.length > 10);
  assert.match(clean.steps.stdout, /5 ms timer \(old\.cjs:3\)/);
  assert.ok(clean.findings.some(({ file, line }) => file === '/stuck.js' && line === 1));
  assert.equal(clean.departures.length, 1);
  assert.equal(clean.replay.status, 1);
  assert.match(clean.replay.stderr, /AssertionError[^]*racy\.cjs:2:\d+/);
});

for (const [name, form] of Object.entries(FORMS)) {
  test(`so do files with ${name}`, () => assert.deepEqual(resultsOf(form), clean));
}

const HEADER = '{"format":"rondo-trace","version":1,"loop":"node","args":[]}\n';
for (const [name, text, args] of [
  ['main.js', PROJECT['main.js'], ['main.js']],
  ['main.js', PROJECT['main.js'], ['trace', '-o', '/dev/null', 'main.js']],
  ['old.cjs', PROJECT['old.cjs'], ['main.js']],
  ['old.cjs', PROJECT['old.cjs'], ['--check', 'old.cjs']],
  ['old.cjs', PROJECT['old.cjs'], ['--loop=browser', 'old.cjs']],
  ['data.json', PROJECT['data.json'], ['main.js']],
  ['package.json', PROJECT['package.json'], ['main.js']],
  ['node_modules/dep/package.json', '{}', ['main.js']],
  ['.env', 'A=1\n', ['--env-file=.env', 'main.js']],
  ['a.jsonl', HEADER, ['trace', 'a.jsonl']],
  ['a.jsonl', HEADER, ['view', '--no-open', 'a.jsonl']],
]) {
  test(`rondo ${args.join(' ')} says that ${name} is UTF-16`, () => {
    const little = Buffer.from(mark(text), 'utf16le');
    for (const bytes of [little, Buffer.from(little).swap16()]) {
      const { status, stderr } = rondo(args, { cwd: scratch({ ...PROJECT, [name]: bytes }) });
      assert.notEqual(status, 0);
      assert.match(stderr, new RegExp(`${name}.* UTF-16. Save it as UTF-8`));
    }
  });
}
