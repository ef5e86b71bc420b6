import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';
import { root, scratch } from './harness.mjs';

const check = (tree) =>
  spawnSync(process.execPath, [path.join(root, 'tools/check-layers.mjs'), tree], {
    encoding: 'utf8',
  });

test('the source keeps its layers', () => {
  const { status, stderr } = check(root);
  assert.deepEqual([status, stderr], [0, '']);
});

for (const [file, line, problem] of [
  ['runtime/a.c', '<JavaScriptCore/JavaScript.h>', /only src\/engine\/ includes the engine/],
  ['loop/a.c', '"../runtime/scope.h"', /src\/loop\/ must not know runtime/],
  ['runtime/a.c', '"schedule/steering.h"', /src\/runtime\/ must not know schedule/],
  ['loop/a.c', '<glib.h>', /libc alone/],
  ['engine/a.c', '<rondo/rondo.h>', /src\/engine\/ must not know rondo/],
  ['trace/report/a.c', '"trace/steps.h"', /leads src\/trace\/report\/ to the engine/],
]) {
  test(`${file} may not include ${line}`, () => {
    const { status, stderr } = check(
      scratch({
        'lib/path.js': '',
        'src/engine/engine.h': '',
        'src/schedule/steering.h': '',
        'src/runtime/scope.h': '#include "engine/engine.h"\n',
        'src/trace/steps.h': '#include "engine/engine.h"\n',
        [`src/${file}`]: `#include ${line}\n`,
      }),
    );
    assert.equal(status, 1);
    assert.match(stderr, problem);
  });
}

for (const [name, files, problem] of [
  ['a higher layer', { 'lib/path.js': `() => require('fs')` }, /core must not know system/],
  [
    'a higher layer as it loads',
    { 'lib/process.js': `require('fs')` },
    /core must not know system/,
  ],
  [
    'itself',
    { 'lib/net.js': `require('tls')`, 'lib/tls.js': `require('net')` },
    /net -> tls -> net/,
  ],
  ['anything before it has a layer', { 'lib/new.js': '' }, /new\.js is in no layer/],
]) {
  test(`a module of lib/ may not require ${name}`, () => {
    const { status, stderr } = check(scratch({ 'src/engine/engine.h': '', ...files }));
    assert.equal(status, 1);
    assert.match(stderr, problem);
  });
}
