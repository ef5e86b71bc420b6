import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, runScript, scratch } from './harness.mjs';

/** Standard error of a run that must fail, with its folder and the loader's frames left out. */
function failure(source, name = 'main.js', others = {}) {
  const cwd = scratch({ [name]: source, ...others });
  const { stderr, status } = rondo([name], { cwd });
  assert.equal(status, 1, stderr);
  return stderr.replaceAll(`${cwd}/`, '').replace(/^ {4}at .*node:internal\/modules\/.*\n/gm, '');
}

test('a missing file and a folder are named', () => {
  const cwd = scratch({ 'folder/other.js': '' });
  const missing = rondo(['absent.js'], { cwd });
  assert.match(missing.stderr, /Cannot find module '.*absent\.js'/);
  const folder = rondo(['folder'], { cwd });
  assert.match(folder.stderr, /Cannot find module '.*folder': it is a folder/);
  assert.deepEqual([missing.status, folder.status], [1, 1]);
});

test('a syntax error shows its file, line and caret', () => {
  assert.match(
    failure('1;\r\n\tlet x = ;\r\n'),
    /^main\.js:2\n\tlet x = ;\n\t {8}\^\n\nSyntaxError: /,
  );
  assert.match(failure('f("\u65e5" oops)'), /^main\.js:1\n.*\n {7}\^{4}\n/);
  assert.match(failure('if (1) {\n'), /^main\.js:2\n[^]*SyntaxError: Unexpected end of input/);
  assert.match(failure('1\n}\n2'), /^main\.js:2\n\}\n\^\n/);
  assert.match(
    failure('\n  const require = 1', 'main.cjs'),
    /^main\.cjs:2\n[^]*SyntaxError: .*require/,
  );
});

test('a syntax error in a required file shows that file, and who required it', () => {
  const report = failure('require("./b")', 'main.js', { 'b.js': 'x = = 1' });
  assert.match(report, /^b\.js:1\nx = = 1\n {4}\^\n\nSyntaxError: .*\n {4}at .*main\.js:1:1\)\n$/);
});

test('an uncaught error shows its line and its frames', () => {
  const source = 'function f() { throw new Error("boom"); }\n[1].forEach(() => f());';
  const lines = [
    'main.js:1',
    'function f() { throw new Error("boom"); }',
    '               ^',
    '',
    'Error: boom',
    '    at f (main.js:1:22)',
    '    at main.js:2:19',
    '    at forEach (<anonymous>)',
    '    at Object.<anonymous> (main.js:2:5)',
  ];
  assert.equal(failure(source), `${lines.join('\n')}\n`);
});

test("an error of the engine's has the same form", () => {
  const form = /^main\.js:2\nnull\.x;\n *\^\n\nTypeError: .*\n {4}at .*\(main\.js:2:\d+\)\n$/;
  assert.match(failure('\nnull.x;'), form);
});

test('endless recursion is a RangeError', () => {
  const report = failure('"use strict";\nfunction f() { return f(); }\nf();');
  assert.match(report, /RangeError: Maximum call stack size exceeded\.?\n( {4}at f .*\n){10}$/);
});

test('any value can be thrown', () => {
  assert.match(failure('throw "text"'), /^text$/m);
  assert.match(failure('throw null'), /^null$/m);
  assert.match(failure('throw Symbol("s")'), /^Symbol\(s\)$/m);
  assert.match(failure('throw { a: 1 }'), /^\{ a: 1 \}$/m);
  assert.match(
    failure('Error.prepareStackTrace = () => { throw 1 }; throw Error("x")'),
    /Error: x/,
  );
  const revoked = 'const { proxy, revoke } = Proxy.revocable({}, {}); revoke(); throw proxy';
  assert.match(failure(revoked), /Revoked Proxy|cannot be shown/);
});

test('escapes in the name of a file stay text', () => {
  const report = failure('throw new Error("x")', 'a\x1b[2J.js');
  assert.ok(!report.includes('\x1b'));
  assert.match(report, /^a\\x1b\[2J\.js:1\n/);
});

test('colours in a message are kept', () => {
  assert.ok(failure('throw new Error("\\x1b[31mred")').includes('Error: \x1b[31mred'));
});

test('a BOM, CRLF, a shebang and a Japanese path change nothing', () => {
  const name = '\u65e5\u672c\u8a9e/\u30c6\u30b9\u30c8 @1.js';
  const report = failure('\ufeff#!/usr/bin/env rondo\r\n\r\nthrow new Error("x");\r\n', name);
  assert.ok(report.startsWith(`${name}:3\nthrow new Error("x");\n^\n`), report);
  assert.ok(report.endsWith(`(${name}:3:7)\n`), report);
});

test('UTF-16 is named as the cause', () => {
  const little = Buffer.from('\ufeffconsole.log(1)', 'utf16le');
  for (const bytes of [little, Buffer.from(little).swap16(), little.subarray(2)]) {
    assert.match(failure(bytes), /main\.js is saved as UTF-16/);
  }
});

test('what rondo lacks is named, and its own modules stay hidden', () => {
  assert.match(failure('require("wasi")'), /rondo does not implement node:wasi/);
  assert.match(failure('require("./a.node")', 'main.js', { 'a.node': '' }), /file too short/);
  assert.match(failure('require("internal/errors")'), /Cannot find module/);
  assert.match(failure('require("node:internal/errors")'), /No such built-in module/);
  assert.match(failure('require("node:npm:acorn")'), /No such built-in module/);
});

test('a last line that is a comment does not swallow the wrapper', () => {
  assert.equal(runScript('console.log(1) // end').stdout, '1\n');
});
