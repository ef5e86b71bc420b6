// rondo prints what the real runtime printed, on the recorded sample of each ordering.
import assert from 'node:assert/strict';
import test from 'node:test';
import { PROFILES } from '../random/profiles.mjs';
import { digestOf, inParallel, outputOf, readSample, sourceOf } from '../random/run.mjs';
import { RONDO } from './harness.mjs';

for (const [name, profile] of Object.entries(PROFILES)) {
  test(`random programs run in the order of ${name}`, async () => {
    const { digest, cases } = readSample(name);
    assert.ok(cases.length >= 100, 'the sample is too small');
    const seeds = cases.map(({ seed }) => seed);
    const advice = 'the generator has changed: run `node tests/random/main.mjs record`';
    assert.equal(digestOf(seeds, profile), digest, advice);

    const results = await inParallel(cases, async ({ seed, expected }) => {
      const actual = await outputOf([RONDO, ...profile.flags], sourceOf(seed, profile));
      return { seed, expected, actual };
    });
    assert.deepEqual(
      results.filter(({ expected, actual }) => expected !== actual),
      [],
    );
  });
}
