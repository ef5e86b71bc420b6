// Messages and stacks give the text as written, whatever rondo has inserted into it.
import { sep, join } from 'node:path';
import * as path from 'node:path';
import { call } from './fixtures/call.mjs';

const box = { make: async () => ({}) };
const cases = [
  async () => (await box.make()).inner.name,
  async () => box.missing(await 1, () => 2 ** 3),
  async () => (await box.make(async () => await 1)).inner[0].name,
  async () => new box.missing(await import('node:os')),
  () => sep(),
  () => new sep(),
  () => path.sep.missing(join('a')),
  () => join('a').missing(),
  () => [1].map((x) => x).missing.name,
  () => {
    for (const item of join) return item;
  },
];
for (const action of cases) {
  try {
    await action();
  } catch (error) {
    console.log(error.message);
  }
}

function here() {
  const frames = new Error().stack.split('\n').filter((line) => line.includes(import.meta.url));
  console.log(frames.map((line) => line.trim().replace(import.meta.url, '')).join(' | '));
}
async function declared(depth) {
  if (depth > 0) declared(depth - 1);
  else here();
  await null;
}
const block = async () => {
  here();
};
const concise = async () => here();
class Job {
  constructor() {
    here();
  }
}
class Chore extends Job {
  constructor() {
    super();
    this.isDone = false;
  }
}
async function resumed() {
  await null;
  const value = await call(here);
  return value;
}
declared(1);
block();
concise();
new Chore();
call(here);
(function () {
  here();
})();
resumed();
