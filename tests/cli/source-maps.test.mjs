// The tools name the lines that the user wrote, whatever compiled them and however they are run.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import esbuild from 'esbuild';
import ts from 'typescript';
import { doctor } from '../doctor/harness.mjs';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, scratch } from './harness.mjs';

const APP = `import { later } from 'waiter';
import { store } from './store';

interface Order {
  id: number;
}

async function main(order: Order): Promise<void> {
  await store(order.id);
  later(() => console.log('done'));
}
main({ id: 1 });
`;
const STORE = `type Id = number;

export function store(id: Id): Promise<Id> {
  return new Promise((resolve) => {
    setTimeout(resolve, 3, id);
  });
}
`;
const WAITER = 'exports.later = function later(callback) {\n  setTimeout(callback, 4);\n};\n';

const project = (files) =>
  scratch({
    'src/app.ts': APP,
    'src/store.ts': STORE,
    'node_modules/waiter/index.js': WAITER,
    ...files,
  });

/** Makes out/app.js, on one line and with helpers in place of `await`. */
function bundle(cwd, options) {
  esbuild.buildSync({
    absWorkingDir: cwd,
    entryPoints: ['src/app.ts'],
    outfile: 'out/app.js',
    ...{ bundle: true, minify: true, platform: 'node', target: 'es2015', sourcemap: true },
    ...options,
  });
  return cwd;
}

const compile = (source, fileName, options) =>
  ts.transpileModule(source, {
    fileName,
    compilerOptions: { module: 'commonjs', target: 'es2022', inlineSourceMap: true, ...options },
  }).outputText;

function trace(cwd, args) {
  const child = rondo(['trace', '-o', 'trace.jsonl', ...args], { cwd });
  const all = parseTrace(fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8'));
  checkTrace(all);
  const files = all.filter(({ e }) => e === 'file');
  const nameOf = (id) => path.relative(cwd, path.resolve(cwd, files[id].path));
  const places = (isWanted) =>
    all
      .filter((event) => event.at && isWanted(event))
      .map(({ at: [file, line, column] }) => `${nameOf(file)}:${line}:${column}`);
  return {
    ...child,
    places,
    texts: Object.fromEntries(files.map(({ id, text }) => [nameOf(id), text])),
    timers: places(({ e, kind }) => e === 'make' && kind === 'timer'),
    calls: all.filter(({ e, name }) => e === 'call' && name).map(({ name }) => name),
    lines: places(({ e }) => e === 'line'),
  };
}

const TIMERS = ['src/store.ts:5:5', 'src/app.ts:10:3'];
const TEXTS = { 'src/app.ts': APP, 'src/store.ts': STORE };

for (const flags of [[], ['--no-calls']]) {
  test(`a trace of a minified bundle has the user's files alone ${flags}`, () => {
    const cwd = bundle(project());
    fs.rmSync(path.join(cwd, 'src'), { recursive: true });
    const { timers, texts, stdout } = trace(cwd, [...flags, 'out/app.js']);
    assert.deepEqual([stdout, texts, timers[0]], ['done\n', TEXTS, TIMERS[0]]);
    assert.match(timers[1], /^src\/app.ts:10:/);
  });
}

test('minified functions have the names that the user gave them', () => {
  const { calls } = trace(bundle(project(), { target: 'es2022' }), ['out/app.js']);
  assert.deepEqual([...new Set(calls)], ['(top level)', 'main', 'store']);
});

test('a bundled package has calls only where they are asked for', () => {
  const cwd = bundle(project());
  const inPackage = (flags) =>
    trace(cwd, [...flags, 'out/app.js']).lines.includes('node_modules/waiter/index.js:2:3');
  assert.deepEqual([inPackage([]), inPackage(['--node-modules'])], [false, true]);
});

test("tsc's output is shown from the files, without its helpers", () => {
  const options = { target: 'es2015', sourceRoot: '../src' };
  const cwd = project({
    'out/app.js': compile(APP, 'app.ts', options),
    'out/store.js': compile(STORE, 'store.ts', options),
  });
  const { timers, texts, lines } = trace(cwd, ['out/app.js']);
  assert.deepEqual([timers, texts], [TIMERS, TEXTS]);
  const inApp = lines.filter((place) => place.startsWith('src/app.ts'));
  const numbers = inApp.map((place) => Number(place.split(':')[1]));
  assert.deepEqual([...new Set(numbers)], [1, 2, 12, 9, 10]);
});

test('an index map is followed', () => {
  const part = (source) => ({ version: 3, sources: [source], names: [], mappings: 'AAEA' });
  const sections = ['a.ts', 'b.ts'].map((source, line) => ({
    offset: { line, column: 0 },
    map: part(source),
  }));
  const cwd = scratch({
    'main.js': 'setTimeout(Date, 1);\nsetTimeout(Date, 2);\n//# sourceMappingURL=main.map',
    'main.map': `\ufeff${JSON.stringify({ version: 3, sections })}`,
  });
  assert.deepEqual(trace(cwd, ['main.js']).timers, ['a.ts:3:1', 'b.ts:3:1']);
});

test('with a damaged map, the file that ran is shown', () => {
  const source = 'setTimeout(Date, 1);\n//# sourceMappingURL=main.map';
  const { timers, texts } = trace(scratch({ 'main.js': source, 'main.map': '{"ver' }), ['main.js']);
  assert.deepEqual([timers, texts], [['main.js:1:1'], { 'main.js': source }]);
});

/** As test runners do it. Each turns `code` and `filename` into a function of `setTimeout`. */
const RUNNERS = {
  'a script in a context':
    'new vm.Script(`({"Object.<anonymous>":function(setTimeout){${code}\\n}})`, { filename }).runInContext(vm.createContext())["Object.<anonymous>"]',
  'a function in a context':
    "vm.compileFunction(code, ['setTimeout'], { filename, parsingContext: vm.createContext() })",
  'a wrapper with a column offset':
    'vm.runInThisContext(`async (setTimeout)=>{{${code}\\n}}`, { filename, columnOffset: -22 })',
  'a wrapper with a line offset':
    'vm.runInThisContext(`(setTimeout)=>{\\n${code}\\n}`, { filename, lineOffset: -1 })',
};

/** A runner that compiles each source under one name, and only then runs them. */
const runnerOf = (how, ...sources) =>
  scratch({
    'node_modules/runner/index.js': `const vm = require('vm');
      const filename = process.cwd() + '/spec.ts';
      const codes = ${JSON.stringify(sources.map((source) => compile(source, 'spec.ts', { inlineSources: true })))};
      for (const run of codes.map((code) => ${how})) run(setTimeout);`,
  });
const RUNNER = 'node_modules/runner/index.js';
const SPEC = `type Ms = number;

async function wait(ms: Ms) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  await new Promise(() => {});
}
wait(1);
`;

for (const [name, how] of Object.entries(RUNNERS)) {
  test(`${name} is traced and examined`, () => {
    const cwd = runnerOf(how, SPEC);
    const { timers, texts, lines, places } = trace(cwd, [RUNNER]);
    assert.deepEqual([timers, texts], [['spec.ts:4:34'], { 'spec.ts': SPEC }]);
    assert.deepEqual(lines, ['spec.ts:7:1', 'spec.ts:4:3', 'spec.ts:4:34', 'spec.ts:5:3']);
    assert.deepEqual(
      places(({ kind }) => kind === 'await'),
      ['spec.ts:4:3', 'spec.ts:5:3'],
    );

    const [{ kind, file, line, excerpt }] = doctor(['--blocked=5000', RUNNER], { cwd }).report
      .findings;
    const wanted = ['unsettled', path.join(cwd, 'spec.ts'), 5, 'await new Promise(() => {});'];
    assert.deepEqual([kind, file, line, excerpt.trim()], wanted);
  });
}

test('scripts that share a name keep their own maps', () => {
  const cwd = runnerOf(RUNNERS['a function in a context'], SPEC, `\n\n${SPEC}`);
  assert.deepEqual(trace(cwd, ['--no-calls', RUNNER]).timers, ['spec.ts:4:34', 'spec.ts:6:34']);
});

test('probes change neither the order nor the globals of another context', () => {
  const code = `
    (async () => { await { then: (go) => go() }; log('thenable'); })();
    let chain = Promise.resolve();
    for (const n of [1, 2, 3, 4]) chain = chain.then(() => log(n));
    with (new Proxy({}, { has: (_, name) => name !== 'log' })) { (async () => log(await 'with'))(); }
    log(Object.getOwnPropertyNames(globalThis).filter((name) => name.includes('$')).length);`;
  const cwd = scratch({
    'main.js': `require('vm').runInNewContext(${JSON.stringify(code)}, { log: console.log }, '/other.js');`,
  });
  const wanted = '0\n1\nwith\nthenable\n2\n3\n4\n';
  assert.equal(trace(cwd, ['main.js']).stdout, wanted);
  assert.equal(doctor(['--blocked=5000', 'main.js'], { cwd }).stdout, wanted);
});

test("the doctor names the user's line in a bundle, and not the package's", () => {
  const cwd = bundle(project({ 'node_modules/waiter/index.js': WAITER.replace('4', '1e6') }), {
    stdin: {
      contents: "// A comment.\nrequire('waiter').later(Date);",
      resolveDir: '.',
      sourcefile: 'gone.ts',
    },
    entryPoints: undefined,
  });
  const { findings } = doctor(['--timeout=0.01', '--blocked=5000', 'out/app.js'], { cwd }).report;
  const [{ file, line, excerpt }] = findings;
  assert.deepEqual(
    [path.basename(file), line, excerpt],
    ['gone.ts', 2, "require('waiter').later(Date);"],
  );
});

test('explore labels a schedule with the original lines, and it replays', () => {
  const app = `import { readFile } from 'fs';

let isRead: boolean = false;
readFile(__filename, () => (isRead = true));
setTimeout(() => process.exit(isRead ? 0 : 1), 20);
`;
  const cwd = bundle(project({ 'src/app.ts': app }));
  const { stdout } = rondo(['explore', '-o', 'race.schedule', 'out/app.js'], { cwd });
  assert.match(stdout, /fs.readFile \(app.ts:4\) finishes after the 20 ms timer \(app.ts:5\)/);
  assert.equal(rondo(['replay', 'race.schedule'], { cwd }).status, 1);
});

test('an uncaught error is mapped in a trace, and in its report under the flag', () => {
  const app =
    "type Unused = 1;\n\nexport function fail(): never {\n  throw new Error('no');\n}\nfail();\n";
  const cwd = bundle(project({ 'src/app.ts': app }), { minify: false });
  const traced = trace(cwd, ['out/app.js']);
  assert.deepEqual(
    traced.places(({ e }) => e === 'error'),
    ['src/app.ts:4:9'],
  );
  assert.doesNotMatch(traced.stderr, /app\.ts/);

  const { stderr } = rondo(['--enable-source-maps', 'out/app.js'], { cwd });
  const file = path.join(cwd, 'src/app.ts');
  const wanted = `${file}:4\n  throw new Error('no');\n  ^\n\nError: no\n    at fail (${file}:4:9)\n`;
  assert.equal(stderr.slice(0, wanted.length), wanted);
});

test('node:test gives the original place of a test under the flag', () => {
  const app =
    "import { test } from 'node:test';\ntype Unused = 1;\n\n\ntest('a', (t) => Promise.reject(t.filePath));\n";
  const cwd = bundle(project({ 'src/app.ts': app }));
  const { stdout } = rondo(['--enable-source-maps', '--test', 'out/app.js'], { cwd });
  assert.match(stdout, /test at src\/app.ts:5:/);
  assert.ok(stdout.includes(path.join(cwd, 'out/app.js')), stdout);
});
