// Addons under rondo's own tools, and those that it refuses.
import assert from 'node:assert/strict';
import test from 'node:test';
import { installedEngine, output } from '../cli/doctored-engine.mjs';
import { rondo, scratch } from '../cli/harness.mjs';

const load = (name) => `require(${JSON.stringify(`${process.env.ADDONS}/${name}.node`)})`;
const program = (source) => scratch({ 'main.js': `const addon = ${load('host')};\n${source}` });
const run = (words, source) => rondo([...words, 'main.js'], { cwd: program(source) });

function explore(source, cwd = program(source)) {
  const { stdout, status } = rondo(['explore', '--json', '--runs=12', 'main.js'], { cwd });
  return { status, stdout, ...JSON.parse(stdout) };
}

for (const [name, words] of Object.entries({
  v8: /built on V8's API \(it needs _ZN2v87Isolate10GetCurrentEv\)/,
  node: /built on Node's C\+\+ API \(it needs node_module_register\)/,
  uv: /built on libuv's API \(it needs uv_default_loop\)/,
  future: /requires Node-API version 99/,
})) {
  test(`the addon "${name}" is refused, with the reason`, () => {
    const { stderr, status } = rondo(['-e', load(name)]);
    assert.equal(status, 1);
    assert.match(stderr, words);
    assert.match(stderr, /ERR_DLOPEN_FAILED/);
  });
}

test("asking for libuv's loop throws", () => {
  assert.match(run([], 'addon.uvLoop()').stderr, /does not implement napi_get_uv_event_loop/);
});

// The engine's profiler pauses a thread as its collector does, and far more often.
test('a thread that the engine pauses keeps its errno', () => {
  const env = { ...process.env, JSC_useSamplingProfiler: '1' };
  const { stdout } = rondo(['main.js'], { cwd: program('console.log(addon.keepsErrno())'), env });
  assert.equal(stdout, 'kept\n');
});

test("an addon's memory can be shared, or else the error names what the engine lacks", () => {
  const source = `
    try {
      const buffer = addon.lendShared();
      console.log(String(buffer), Buffer.from(buffer).toString());
    } catch (error) { console.log(error.message) }`;
  const canShare = output('nm', '--dynamic', installedEngine).includes('setSharingMode');
  assert.match(
    run([], source).stdout,
    canShare
      ? /^\[object SharedArrayBuffer\] lent\n$/
      : /^this JavaScriptCore lacks .*setSharingMode/,
  );
});

test("an addon's own GLib comes before the engine's", () => {
  assert.equal(rondo(['-p', load('own-glib')]).stdout, '42\n');
});

test('a weak reference to a registered symbol outlasts a collection', () => {
  const source = `
    addon.weakly(Symbol.for('kept'));
    setImmediate(() => (gc(), setImmediate(() => console.log(addon.weakly()))));`;
  assert.equal(run(['--expose-gc'], source).stdout, 'Symbol(kept)\n');
});

test('a fatal error aborts', () => {
  const { stderr, signal } = run([], 'addon.fatalError()');
  assert.equal(signal, 'SIGABRT');
  assert.match(stderr, /FATAL ERROR: here it broke/);
});

test('work, calls and callback scopes have the store of their making', () => {
  const source = `
    const storage = new (require('async_hooks').AsyncLocalStorage)();
    const seen = [];
    const look = () => seen.push(storage.getStore());
    storage.run('work', () => addon.work(0, look));
    storage.run('call', () => addon.thread(1, 0, look));
    storage.run('scope', () => addon.keepContext({}));
    addon.inScope(look);
    process.on('exit', () => console.log(seen.sort().join()));`;
  assert.equal(run([], source).stdout, 'thread joined\ncall,scope,work\n');
});

test('a trace shows work and calls under their resource names', () => {
  const { stdout } = run(['trace'], 'addon.work(0, () => {}); addon.thread(1, 0, () => {});');
  assert.match(stdout, /addon work.*test:work/);
  assert.match(stdout, /thread-safe function.*test:thread/);
});

test('the doctor names the function that keeps a program alive', () => {
  const { stdout, stderr } = run(['doctor', '--timeout=1'], 'addon.idleFunction(() => {}, 1);');
  assert.match(stdout + stderr, /main\.js:2: thread-safe function \(test:idle\) keeps the loop/);
});

test("virtual time waits for an addon's thread, but not for a function that is unreferenced", () => {
  const source = `
    addon.idleFunction(() => {}, 0);
    const limit = setTimeout(() => console.log('gave up'), 60_000);
    addon.thread(1, 100, () => clearTimeout(limit));
    setTimeout(() => console.log('a day later'), 86_400_000);`;
  assert.equal(run(['--virtual-time'], source).stdout, 'thread joined\na day later\n');
});

test("explore calls no run stuck that waits for an addon's thread, and owns up to it", () => {
  const { status, stdout } = explore('addon.thread(2, 50, () => {});');
  assert.equal(status, 0, stdout);
  assert.match(stdout, /"kind": ?"addon"[^}]*test:thread/);
});

test('explore finds a race between two pieces of work, and replays it', () => {
  const cwd = program(`
    let first;
    addon.work(0, () => (first ??= 'a'));
    addon.work(0, () => (first ??= 'b'));
    process.on('exit', () => require('assert').equal(first, 'a'));`);
  const { status, stdout } = rondo(['explore', '--output=race.schedule', 'main.js'], { cwd });
  assert.equal(status, 1);
  assert.match(stdout, /addon work \(main\.js:4\)/);
  assert.match(rondo(['replay', 'race.schedule'], { cwd }).stderr, /'b' == 'a'/);
});

test('under explore, work may wait for its calls, or for the program', () => {
  for (const start of [
    'addon.workThatCalls(3, () => {}, done)',
    'addon.workAtGate(done); setTimeout(addon.openGate, 5)',
  ]) {
    const source = `process.exitCode = 1; const done = () => (process.exitCode = 0); ${start}`;
    const { status, stdout } = explore(source);
    assert.equal(status, 0, stdout);
    assert.match(stdout, /"kind": ?"addon"[^}]*test:(work|progress)/);
  }
});
