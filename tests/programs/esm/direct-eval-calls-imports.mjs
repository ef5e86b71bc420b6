// An imported function gets no `this` from the code of an eval either.
import { receiver } from './fixtures/receiver.mjs';

const holder = { receiver };
for (const code of [
  'receiver()',
  'receiver`tagged`',
  'receiver?.()',
  '((receiver))()',
  'holder.receiver()',
  '(() => receiver())()',
  'eval("receiver()")',
  'let a = 1\nreceiver()',
  'let b; (b) = typeof (missing); b',
  'const c = async (d) => d; typeof c',
  '((e = receiver()) => e)()',
  'new Array(2).length',
  '`${function f() { receiver(); }}`',
  'holder()',
  'missing()',
]) {
  try {
    console.log(eval(code));
  } catch (error) {
    console.log(error.message);
  }
}
// Code that is not the module's keeps the object of its own `with`.
globalThis.holder = holder;
console.log(globalThis.eval('with (holder) receiver()'), eval?.('with (holder) receiver()'));
