// Iterators are shown without being moved, and proxies without running a trap.
const { inspect } = require('util');

const map = new Map([
  ['a', 1],
  ['b', { c: 2 }],
  ['d', 3],
]);
const keys = map.keys();
keys.next();
console.log(keys, map.values(), map.entries(), new Set([1]).entries(), new Set([1, 2]).values());
map.delete('b');
console.log(keys, [...keys], keys, new Map().keys());

const trap = () => console.log('trapped');
const proxy = new Proxy({ a: 1 }, { get: trap, ownKeys: trap, getPrototypeOf: trap });
console.log(proxy, new Proxy(proxy, {}), inspect(proxy, { showProxy: true }));
const revocable = Proxy.revocable({}, {});
revocable.revoke();
console.log(revocable.proxy, inspect(globalThis, { depth: -1 }).startsWith('Proxy'));
