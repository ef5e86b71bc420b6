// Bytecode that is kept between runs saves time, and can do no harm.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, scratch } from './harness.mjs';

const PADDING = `\n//${'-'.repeat(40000)}\n`;
const BODY = `
  class Base { static #count = 0; field = /(?<word>日+)/u; static next() { return ++Base.#count; } }
  class Derived extends Base { #own = 2n ** 70n; get own() { return this.#own; } }
  const tag = (strings) => strings.raw.join('|');
  function* numbers() { for (const n of [1.5, 2]) switch (n) { case 2: yield 'two'; default: yield n; } }
  const failure = (work) => { try { work(); } catch (e) { return e.stack.split('\\n', 3).join(); } };
  async function report() {
    const made = await new Derived();
    console.log(Base.next(), made.own, made.field.exec('日日本').groups.word, tag\`a\${1}\\n\`, ...numbers());
    console.log(String(Derived), String(report).length, tag.name, eval('made.own + 1n'));
    console.log(failure(() => made.missing.name), failure(() => late), failure(() => Base()));
    let late;
    if (process.argv[2]) console.log((function seldom() { return new Error().stack.split('\\n')[1]; })());
  }
  report();${PADDING}`;
const READ = `const vm = require('vm'), filename = __dirname + '/body.js';
  const text = require('fs').readFileSync(filename, 'utf8');`;
const FILES = {
  'body.js': BODY,
  'body.mjs': BODY,
  'script.js': `${READ} const script = new vm.Script(text, { filename });
    for (let i = 0; i < 5; i++) script.runInNewContext({ console, process });`,
  'function.js': `${READ} vm.compileFunction(text, [], { filename })();`,
  'worker.js': `new (require('worker_threads').Worker)('./body.js', { argv: process.argv.slice(2) });`,
};

function project(files = FILES) {
  const [cwd, cache] = [scratch(files), scratch()];
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: cache } };
  const entries = (pattern = /\/[0-9a-f]{32}-/) =>
    fs
      .readdirSync(cache, { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => path.join(cache, name));
  const runWith = (env, args) => {
    const { status, stdout, stderr } = rondo(args, { cwd, env: { ...options.env, ...env } });
    assert.deepEqual([status, stderr], [0, '']);
    return stdout;
  };
  return {
    cwd,
    options,
    entries,
    // An entry that is refused is written again.
    stamps: () => entries().map((entry) => fs.statSync(entry, { bigint: true }).ctimeNs),
    runWith,
    run: (...args) => runWith({}, args),
    runWithout: (...args) => runWith({ NODE_DISABLE_COMPILE_CACHE: '1' }, args),
  };
}

for (const file of Object.keys(FILES))
  test(`${file} does the same from its entry as from its text`, () => {
    const { stamps, run, runWithout } = project();
    const [usual, longer] = [runWithout(file), runWithout(file, 'more')];
    assert.match(longer, /at seldom .*body\.m?js:13:/);
    assert.deepEqual(stamps(), []);
    assert.equal(run(file), usual);
    const first = stamps();
    assert.equal(first.length, 1);
    assert.equal(run(file, 'more'), longer);
    assert.deepEqual(stamps(), first);
  });

test("the scanner's edits serve each copy of a text, and are made again if damaged", () => {
  const script = `import('./name.mjs').then((name) => console.log(name.default));${PADDING}`;
  const { entries, run } = project({
    'main.mjs': `import { name } from './a/module.mjs'; console.log(name);
      await import('./a/script.cjs'); await import('./b/script.cjs');`,
    'a/module.mjs': `import a from './name.mjs'; export const name = '日' + await a;${PADDING}`,
    'a/script.cjs': script,
    'b/script.cjs': script,
    'a/name.mjs': `export default 'a';`,
    'b/name.mjs': `export default 'b';`,
  });
  const inodes = () => entries(/\.edits$/).map((entry) => fs.statSync(entry).ino);
  const check = () => assert.equal(run('main.mjs'), '日a\na\nb\n');
  check();
  const first = inodes();
  assert.equal(first.length, 2);
  check();
  assert.deepEqual(inodes(), first);
  const [entry] = entries(/\.edits$/);
  fs.writeFileSync(entry, fs.readFileSync(entry).fill(7, 16, 17));
  check();
  assert.notEqual(fs.statSync(entry).ino, first[0]);
});

test('an edit of the same length is seen, and a syntax error is still thrown early', () => {
  const { cwd, run } = project({
    'body.js': `console.log(1);${PADDING}`,
    'main.js': `${READ} let script;
      try { script = new vm.Script(text, { filename }); } catch (e) { console.log(e.name); }
      script?.runInThisContext();`,
  });
  assert.equal(run('main.js'), '1\n');
  fs.writeFileSync(path.join(cwd, 'body.js'), `console.log(2);${PADDING}`);
  assert.equal(run('main.js'), '2\n');
  fs.writeFileSync(path.join(cwd, 'body.js'), `console.log(2(;${PADDING}`);
  assert.equal(run('main.js') + run('main.js'), 'SyntaxError\nSyntaxError\n');
});

const DAMAGE = {
  emptied: (entry) => fs.truncateSync(entry, 0),
  cut: (entry) => fs.truncateSync(entry, 5000),
  altered: (entry) => fs.writeFileSync(entry, fs.readFileSync(entry).fill(7, 100, 101)),
  'opened to others': (entry) => fs.chmodSync(entry, 0o666),
};
for (const [name, damage] of Object.entries(DAMAGE))
  test(`an entry that was ${name} is made again`, () => {
    const { entries, run } = project();
    const expected = run('body.js');
    const [entry] = entries();
    damage(entry);
    const damaged = fs.statSync(entry).ino;
    assert.equal(run('body.js'), expected);
    assert.notEqual(fs.statSync(entry).ino, damaged);
    assert.equal(fs.statSync(entry).mode & 0o077, 0);
  });

test("another script's entry, under this one's name, is not run", () => {
  const { entries, run } = project({
    'one.js': `console.log(1);${PADDING}`,
    'two.js': `console.log(2);${PADDING}`,
  });
  run('one.js');
  const [one] = entries();
  run('two.js');
  const two = entries().find((entry) => entry !== one);
  fs.copyFileSync(one, two);
  assert.equal(run('two.js'), '2\n');
  assert.notDeepEqual(fs.readFileSync(two), fs.readFileSync(one));
});

test('after an engine upgrade the text is run, and entries are neither used nor made', () => {
  const { cwd, entries, stamps, run, runWith } = project({
    ...FILES,
    'folder.js': `console.log(require('module').getCompileCacheDir());${PADDING}`,
    'upgrade.c': 'unsigned _ZN3JSC30computeJSCBytecodeCacheVersionEv(void) { return 7; }',
  });
  execFileSync('cc', ['-shared', '-fPIC', '-o', 'upgrade.so', 'upgrade.c'], { cwd });
  const upgraded = { LD_PRELOAD: path.join(cwd, 'upgrade.so') };
  const expected = run('body.js');
  const before = stamps();
  assert.equal(runWith(upgraded, ['body.js']), expected);
  assert.equal(runWith(upgraded, ['folder.js']), 'undefined\n');
  assert.deepEqual(stamps(), before);

  // What a rondo that was built again on the new engine finds.
  const [entry] = entries();
  const ofOldEngine = entry.replace(/-[0-9a-f]{8}(-\d+)$/, '-00000007$1');
  assert.notEqual(ofOldEngine, entry);
  fs.renameSync(entry, ofOldEngine);
  assert.equal(run('body.js'), expected);
  assert.deepEqual(entries().sort(), [entry, ofOldEngine].sort());
});

test('an entry that lacks most of what runs is made anew, with those functions', () => {
  const functions = Array.from({ length: 50 }, (_, n) => `() => ${n}`);
  const { entries, run } = project({
    'main.js': `if (process.argv[2]) for (const each of [${functions}]) each();${PADDING}`,
  });
  const sizeAfter = (...args) => (
    run('main.js', ...args),
    entries().map((e) => fs.statSync(e).size)
  );
  const [small] = sizeAfter();
  assert.deepEqual(sizeAfter('all'), []);
  const [large] = sizeAfter('all');
  assert.ok(large > small);
  assert.deepEqual(sizeAfter('all'), [large]);
});

test('many runs and workers may fill it and use it at once', async () => {
  const { options, entries, stamps, run, runWithout } = project({
    ...FILES,
    'main.js': `${FILES['worker.js']}`.repeat(3),
  });
  const start = () => once(spawn(RONDO, ['main.js'], options), 'exit');
  for (let round = 0; round < 2; round++)
    assert.deepEqual(await Promise.all([start(), start(), start()]), Array(3).fill([0, null]));
  assert.equal(entries().length, 1);
  const written = stamps();
  assert.equal(run('body.js'), runWithout('body.js'));
  assert.deepEqual(stamps(), written);
});

test('a small program, and text that is no file, leave nothing', () => {
  const { entries, run } = project({
    'main.js': `require('vm').runInThisContext('1' + ' '.repeat(40000));//${'-'.repeat(2000)}`,
  });
  run('main.js');
  assert.deepEqual(entries(), []);
});

test('node:module tells of the cache, and can flush it', () => {
  const { run, runWithout } = project({
    'main.js': `const m = require('module'), { status, directory } = m.enableCompileCache();
      m.flushCompileCache();
      const count = directory && require('fs').readdirSync(directory).length;
      console.log(status, directory === m.getCompileCacheDir(), count);${PADDING}`,
  });
  assert.equal(run('main.js'), '2 true 1\n');
  assert.equal(runWithout('main.js'), '3 true undefined\n');
});
