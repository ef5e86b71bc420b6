// TypeScript on the command line and in the tools. tests/programs/typescript/ has the loaders' part.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import esbuild from 'esbuild';
import { rondo, root, scratch } from './harness.mjs';

const TYPED = 'const n: number = 7; console.log(n, typeof require);';

function outputOf(args, options) {
  const { status, stdout, stderr } = rondo(args, options);
  assert.equal(status, 0, stderr + stdout);
  return stdout;
}

test('code from -e, -p or standard input is TypeScript only if it cannot be JavaScript', () => {
  assert.equal(outputOf(['-e', TYPED]), '7 function\n');
  assert.equal(outputOf([], { input: `export {}; ${TYPED}` }), '7 undefined\n');
  assert.equal(outputOf(['-p', '7 as number']), '7\n');
  const either = 'const f = (x) => x, T = 1; f<T>(2)';
  assert.equal(outputOf(['-p', either]), 'false\n');
  assert.equal(outputOf(['--input-type=commonjs-typescript', '-p', either]), '2\n');
});

test('--input-type names the language too', () => {
  assert.equal(outputOf(['--input-type=module-typescript'], { input: TYPED }), '7 undefined\n');
  for (const type of ['module', 'commonjs'])
    assert.match(rondo([`--input-type=${type}`, '-e', TYPED]).stderr, /^SyntaxError: /m);
  const { stderr } = rondo(['--input-type=commonjs-typescript', '-e', 'enum A {}']);
  assert.match(stderr, /ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX/);
});

test('code in neither language gets both reasons', () => {
  const { status, stderr } = rondo(['-e', 'enum A {}']);
  assert.equal(status, 1);
  assert.match(stderr, /^\[eval\]:1\nenum A \{\}\n\^+\nTypeScript enum is not .*\n\nSyntaxError: /);
});

test('the last of the switches decides', () => {
  const feature = (flags, NODE_OPTIONS = '') =>
    outputOf([...flags, '-p', 'process.features.typescript'], {
      env: { ...process.env, NODE_OPTIONS },
    });
  assert.equal(feature(['--no-strip-types']), 'false\n');
  assert.equal(feature([], '--no-experimental-strip-types'), 'false\n');
  assert.equal(feature(['--experimental-strip-types'], '--no-strip-types'), 'strip\n');
});

test('--no-strip-types refuses types everywhere', () => {
  const cwd = scratch({ 'typed.ts': TYPED });
  const refusal = (...args) => rondo(['--no-strip-types', ...args], { cwd }).stderr;
  assert.match(refusal('typed.ts'), /^SyntaxError: /m);
  assert.match(refusal('-e', TYPED), /^SyntaxError: /m);
  assert.match(refusal('-e', 'import("./typed.ts")'), /ERR_UNKNOWN_FILE_EXTENSION/);
});

test('--check strips types and runs nothing', () => {
  const cwd = scratch({ 'good.ts': `export {}; ${TYPED}`, 'bad.mts': 'let a: 1; let a: 2;' });
  assert.equal(outputOf(['--check', 'good.ts'], { cwd }), '');
  assert.match(rondo(['--check', 'bad.mts'], { cwd }).stderr, /^let a: 1; let a: 2;\n +\^/m);
});

test('--test finds each ending, unless types are not stripped', () => {
  const source = `process.getBuiltinModule('node:test')('typed', (): void => {});`;
  const cwd = scratch({ 'a.test.ts': source, 'test/b.mts': source, 'c_test.cts': source });
  assert.match(outputOf(['--test'], { cwd }), /pass 3\n/);
  assert.match(outputOf(['--no-strip-types', '--test'], { cwd }), /tests 0\n/);
});

for (const name of ['main.cts', 'main.mts']) {
  test(`an error, a trace and the doctor show the types in ${name}`, () => {
    const line = `const fail = (why: string): never => { throw new Error(why as string); };`;
    const source = `interface Unused {\n}\n${line}\nsetTimeout((): void => fail('late'));\n`;
    const cwd = scratch({ [name]: source });
    const { stderr } = rondo([name], { cwd });
    assert.ok(stderr.includes(`${name}:3\n${line}\n`), stderr);
    assert.ok(stderr.includes(`${name}:3:${line.indexOf('new') + 1})`), stderr);

    rondo(['trace', '-o', 'out.jsonl', name], { cwd });
    const trace = fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8');
    assert.ok(trace.includes(JSON.stringify(source)));

    const stuck = '(async (): Promise<void> => { await new Promise<void>(() => {}); })();';
    const report = rondo(['doctor', name], { cwd: scratch({ [name]: stuck }) });
    assert.ok((report.stdout + report.stderr).includes(stuck), report.stderr);
  });
}

test('each loop runs a TypeScript file', () => {
  const cwd = scratch({ 'main.ts': 'console.log(7 as number);' });
  for (const loop of ['node10', 'browser'])
    assert.equal(outputOf([`--loop=${loop}`, 'main.ts'], { cwd }), '7\n');
});

test('the stripper is loaded only for a text that the cache lacks', () => {
  const cwd = scratch({
    'watch.js': `WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (Module, args) => (console.log('compiled'), new Module(...args)) });`,
    'main.ts': TYPED,
  });
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: scratch() } };
  const run = (...args) => outputOf(['-r', './watch.js', ...args], options);
  assert.equal(run('-e', 'import "node:os"'), '');
  assert.equal(run('main.ts'), 'compiled\n7 function\n');
  assert.equal(run('main.ts'), '7 function\n');
  fs.appendFileSync(path.join(cwd, 'main.ts'), 'console.log(8 as number);');
  assert.equal(run('main.ts'), 'compiled\n7 function\n8\n');
});

test("the player colours TypeScript's words, but not names that are spelt like them", () => {
  const outfile = path.join(scratch(), 'highlight.cjs');
  const entryPoints = [path.join(root, 'viewer/panels/highlight.ts')];
  esbuild.buildSync({ entryPoints, outfile, bundle: true, format: 'cjs' });
  const { linesOf } = createRequire(import.meta.url)(outfile);
  const keywordsIn = (file, text) =>
    linesOf({ path: file, text })
      .flat()
      .flatMap((span) => (span.kind === 'keyword' ? span.text : []))
      .join(' ');
  const typed = 'interface A { readonly n: number }\ntype B = C<string>;\nf(x as B);';
  assert.equal(keywordsIn('a.mts', typed), 'interface readonly number type string as');
  assert.equal(keywordsIn('a.js', typed), '');
  assert.equal(keywordsIn('a.ts', 'type = f(number, a.string, { type: 1 });'), '');
});
