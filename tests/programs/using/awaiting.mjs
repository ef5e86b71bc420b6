import { log } from 'node:console';
import * as self from './awaiting.mjs';

const slow = (name) => ({ [Symbol.asyncDispose]: async () => log('close', name) });
const quick = (name) => ({ [Symbol.dispose]: () => log('close', name) });

await using _module = slow('module');
export const exported = 'exported';
export default 'default';
log(self.exported, self.default);

async function count() {
  for (let i = 0; i < 8; i++) log('job', await i);
}
const counting = count();
{
  await using _a = slow('a');
  using _b = quick('b');
  await using _c = quick('c');
}
log('mixed');
{
  await using _none = null;
}
log('null');
for (await using _each of [slow(1), slow(2)]) log('turn');
await counting;
try {
  await using _broken = { [Symbol.asyncDispose]: () => Promise.reject('disposal') };
  throw 'body';
} catch ({ name, error, suppressed }) {
  log(name, error, suppressed);
}
