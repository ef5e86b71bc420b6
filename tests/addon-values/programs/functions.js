'use strict';
const { addon, outcome } = require('../harness');

const made = addon.make_function(5);
const describe = ([receiver, ...rest]) => [receiver === globalThis ? 'global' : receiver, ...rest];
const callFromClosure = () => made(1, 2);
console.log(made, made.length, made.prototype.constructor === made, `${made}`);
console.log(describe(callFromClosure()));
for (const receiver of [null, 4, { a: 1 }]) console.log(describe(made.call(receiver)));
class Derived extends made {}
console.log(new made(1), new Derived());

const many = Array.from({ length: 5000 }, (_, index) => addon.make_function(index));
console.log(many.every((each, index) => each()[3] === index));

function strict(...args) {
  return [this, ...args];
}
for (const receiver of [undefined, 4, {}]) {
  console.log(outcome(addon.call_function(receiver, strict, 1, 2)));
}
console.log(outcome(addon.call_function(null, {})), outcome(addon.call_function(null, BigInt)));
console.log(outcome(addon.new_instance(Set, 'ab')), outcome(addon.new_instance(() => {})));

const { Counter } = addon;
class Doubler extends Counter {
  add(amount) {
    return super.add(amount * 2);
  }
}
const counter = Object.freeze(new Doubler(1));
console.log(counter, counter.add(3), counter.count, Reflect.ownKeys(counter));
console.log(Reflect.construct(Counter, [8], Object) instanceof Counter);
console.log(Object.getOwnPropertyDescriptor(Counter.prototype, 'add'));
console.log(Object.getOwnPropertyDescriptor(Counter.prototype, 'count'));
console.log(Object.getOwnPropertyDescriptor(Counter, 'finalized'));
for (const stranger of [{}, Object.create(counter), undefined]) {
  try {
    Counter.prototype.add.call(stranger, 1);
  } catch (error) {
    console.log(`${error}`);
  }
}
console.log(addon.remove_wrap(counter), addon.remove_wrap(counter), counter.count);

const proxy = new Proxy({}, {});
console.log(addon.tag(proxy, 1), addon.tag(proxy, 1), addon.tag(proxy, 2), addon.tag(counter, 2));
