// The engine's unofficial symbols are all in one table, and an engine that differs is named.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { doctoredEngine, installedEngine, output } from './doctored-engine.mjs';
import { RONDO, rondo, root, scratch } from './harness.mjs';

const TABLE = 'src/engine/unofficial_table.h';
const HEAP_SIZE = '_ZN3JSC4Heap4sizeEv';
const TRANSFER = '_ZN3JSC11ArrayBuffer10transferToERNS_2VMERNS_19ArrayBufferContentsE';
const SCOPE_CLASS = '_ZN3JSC7JSScope6s_infoE';
const PARSE_DATE = '_ZN3WTF12parseES5DateESt4spanIKhLm18446744073709551615EERb';
const INTERPRET = '_ZN3JSC4Yarr9interpretEPNS0_15BytecodePatternEN3WTF10StringViewEjPj';
const NO_FILE = '_ZN3WTF14FileSystemImpl10FileHandleC1Ev';
const VIEW_ALLOCATOR = '_ZN3JSC8GCClient4Heap19uint8ArraySpaceSlowEv';

const read = (file) => fs.readFileSync(path.resolve(root, file), 'utf8');
const lines = (text) => text.split('\n').filter(Boolean);
const findFiles = (name, ...folders) => lines(output('find', ...folders, '-name', name));
const symbolsOf = (file, which) =>
  lines(output('nm', '--dynamic', '--format=just-symbols', which, file));

function precompile(env, ...flags) {
  const folder = scratch();
  const program = path.join(path.dirname(RONDO), 'precompile');
  const { status, stderr } = spawnSync(program, [folder, ...flags], { env, encoding: 'utf8' });
  return { status, stderr, written: fs.readdirSync(folder), folder };
}

test('no file but the table spells a C++ symbol, or looks one of the engine up', () => {
  const matching = (pattern, ...folders) =>
    findFiles('*.[ch]', ...folders.map((folder) => path.join(root, folder)))
      .filter((file) => pattern.test(read(file)))
      .map((file) => path.relative(root, file));
  assert.deepEqual(matching(/\b_Z[A-Z\d]/, 'src', 'tools'), [TABLE]);
  assert.deepEqual(matching(/\bdlv?sym\b/, 'src/engine'), ['src/engine/unofficial.c']);
  assert.deepEqual(matching(/asm(__)?\(|\(\(weak/, 'src/engine'), ['src/engine/unofficial.h']);
});

test('the table has each symbol once', () => {
  const spellings = read(TABLE).match(/"_Z\w+"/g);
  const repeated = spellings.filter((spelling, index) => spellings.indexOf(spelling) !== index);
  assert.deepEqual(repeated, []);
});

test('the program is linked to published symbols of the engine alone', () => {
  const includes = output('pkg-config', '--cflags-only-I', 'javascriptcoregtk-4.1');
  const headers = findFiles('*.h', includes.match(/-I(\S*webkit\S*)/)[1]);
  const declared = /\w+(?=\s*\()|(?<=extern const \w+ )\w+/g;
  const published = new Set(headers.flatMap((file) => read(file).match(declared) ?? []));
  const exported = new Set(symbolsOf(installedEngine, '--defined-only'));
  const linked = symbolsOf(RONDO, '--undefined-only').filter((name) => exported.has(name));
  assert.ok(linked.includes('JSEvaluateScript'));
  assert.deepEqual(
    linked.filter((name) => !published.has(name)),
    [],
  );
});

test('another build of the same engine passes every check, in silence', () => {
  const { stdout, stderr, status } = rondo(['-p', '6 * 7'], { env: doctoredEngine({}) });
  assert.deepEqual([stdout, stderr, status], ['42\n', '', 0]);
});

for (const symbol of [HEAP_SIZE, 'JSWeakCreate']) {
  test(`an engine without ${symbol} is refused before the program starts, and fails the build`, () => {
    const env = doctoredEngine({ lacks: [symbol] });
    const { stdout, stderr, status } = rondo(['-p', '"started"'], { env });
    const message = `rondo: cannot use this system's JavaScriptCore: it lacks ${symbol}\n`;
    assert.deepEqual([stdout, stderr, status], ['', message, 1]);
    const build = precompile(env, '--allow-warnings');
    assert.deepEqual([build.status, build.written], [1, []]);
    assert.ok(build.stderr.includes(symbol));
  });
}

test('a feature throws the name of a symbol that it alone needs', () => {
  const source = `
    const buffer = new SharedArrayBuffer(1);
    for (const use of [() => vm.createContext({}), () => new MessageChannel().port1.postMessage(buffer)])
      try { use() } catch (error) { console.log(error.message) }`;
  const env = doctoredEngine({ lacks: [SCOPE_CLASS, TRANSFER] });
  const { stdout, stderr, status } = rondo(['-e', source], { env });
  const messages = [SCOPE_CLASS, TRANSFER].map((name) => `this JavaScriptCore lacks ${name}`);
  assert.deepEqual([lines(stdout), stderr, status], [messages, '', 0]);
});

test('an engine that keeps its allocator to itself still makes Buffers, in silence', () => {
  const source = 'Array.from({ length: 5000 }, (_, i) => Buffer.from(`${i}`)).pop().toString()';
  const env = doctoredEngine({ bindsItself: [VIEW_ALLOCATOR] });
  const { stdout, stderr, status } = rondo(['-p', source], { env });
  assert.deepEqual([stdout, stderr, status], ['4999\n', '', 0]);
});

test('a long match that the engine gives up on unseen throws, by any method', () => {
  const source = `
    const text = 'ab'.repeat(3e6) + 'c';
    const attempt = (run) => { try { return run(); } catch (error) { return error.name; } };
    const sticky = Object.assign(/(?<!a)(?:a|b)*c/y, { lastIndex: 2 });
    console.log(
      attempt(() => /^(?:a|b)*c/.test(text)),
      attempt(() => text.replace(/^(?:a|b)*c/g, '').length),
      attempt(() => sticky.test('--' + text)),
      attempt(() => vm.runInNewContext('text.search(/^(?:a|b)*c/)', { text })),
      /^(?:a|b)*d/.test(text),
      'a-b'.split(/(-)+/),
    );`;
  const { stdout } = rondo(['-e', source], { env: doctoredEngine({ bindsItself: [INTERPRET] }) });
  assert.equal(stdout, `${'RangeError '.repeat(4)}false [ 'a', '-', 'b' ]\n`);
});

for (const [symbol, fault, warning] of [
  [PARSE_DATE, 'lacks', /^rondo: warning: dates .* lacks /],
  [PARSE_DATE, 'bindsItself', /^rondo: warning: dates .* does not call /],
  [INTERPRET, 'bindsItself', /^rondo: warning: a regular expression .* does not call /],
]) {
  test(`a stand-in that is not reached is warned of, and fails the build: ${fault} ${symbol}`, () => {
    const env = doctoredEngine({ [fault]: [symbol] });
    const { stdout, stderr } = rondo(['-p', '6 * 7'], { env });
    assert.equal(stdout, '42\n');
    assert.match(stderr, warning);
    assert.deepEqual([lines(stderr).length, stderr.endsWith(` ${symbol}\n`)], [1, true]);
    const build = precompile(env);
    assert.deepEqual([build.status, build.written], [1, []]);
    assert.match(build.stderr, /RONDO_ALLOW_ENGINE_WARNINGS/);
  });
}

test('a build that is told to allow warnings goes on', () => {
  const env = doctoredEngine({ lacks: [PARSE_DATE, NO_FILE] });
  assert.equal(precompile(env, '--allow-warnings').status, 0);
});

test('an engine that only takes no bytecode builds', () => {
  const { status, stderr, folder } = precompile(doctoredEngine({ lacks: [NO_FILE] }));
  assert.equal(status, 0);
  assert.match(stderr, /takes no bytecode/);
  assert.equal(read(path.join(folder, 'bytecode.bin')), '');
});

test("an engine whose buffers have outgrown rondo's room for them is refused", () => {
  const folder = scratch({
    'grown.c': `
      #include <dlfcn.h>
      _Bool ${TRANSFER}(void *buffer, void *vm, long *contents) {
        _Bool (*original)(void *, void *, long *) = dlsym(RTLD_NEXT, __func__);
        _Bool is_done = original(buffer, vm, contents);
        contents[15] = 1;
        return is_done;
      }`,
  });
  const library = path.join(folder, 'grown.so');
  output('cc', '-D_GNU_SOURCE', '-shared', '-fPIC', '-o', library, path.join(folder, 'grown.c'));
  const env = { ...doctoredEngine({}), LD_PRELOAD: library };
  for (const { stderr, status } of [rondo(['-p', '1'], { env }), precompile(env)]) {
    assert.match(stderr, /it lays out ArrayBuffers in an unknown way/);
    assert.equal(status, 1);
  }
});
