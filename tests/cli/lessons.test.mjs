// Each lesson's claim, as the playground runs it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root } from './harness.mjs';
import { startPlayground } from './play-server.mjs';

const SHOWN_BY = {
  compare: { kind: 'compared', same: false },
  explore: { kind: 'explored', verdict: 'race' },
};

test('the lessons', { concurrency: 2 }, async (t) => {
  const { ask, run } = await startPlayground(t);
  const impatient = await startPlayground(t, ['--timeout=3']);
  const { lessons } = (await ask('session')).body;
  assert.equal(lessons.length, fs.readdirSync(path.join(root, 'lessons')).length - 1);

  async function check({ code, syntax, loop, clicks, tool, claim, title, text }) {
    assert.match(title.en + text.en, /^[ -~]+$/);
    assert.match(text.ja, /[ぁ-ん].*。$/);
    // A slow machine would lose a race by itself.
    const program = { syntax, loop, clicks, virtualTime: tool === 'explore' };
    const viewed = await (claim.outcome === 'endless' ? impatient.run : run)(code, program);
    assert.deepEqual({ outcome: viewed.outcome.kind, output: viewed.output }, claim);
    assert.equal(viewed.errors, '');
    if (tool !== 'view')
      assert.deepEqual((await run(code, { ...program, tool })).outcome, SHOWN_BY[tool]);
  }

  const codeOf = (id) => lessons.find((lesson) => lesson.id === id).code;
  const changes = t.test('the changes that they suggest', async () => {
    const asModule = await run(codeOf('next-tick'), { syntax: 'module' });
    assert.equal(asModule.output, 'script\npromise 1\npromise 2\ntick 1\ntick 2\n');
    const fed = codeOf('starvation').replace('await null', 'await new Promise(setImmediate)');
    assert.equal((await run(fed)).output, 'waiting\nready\n');
    const mended = codeOf('race').replace(/(.*const before.*\n)(.*await.*\n)/, '$2$1');
    assert.equal((await run(mended, { tool: 'explore' })).outcome.verdict, 'none-found');
  });
  await Promise.all([changes, ...lessons.map((lesson) => t.test(lesson.id, () => check(lesson)))]);
});
