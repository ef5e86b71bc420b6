import { inspect, types } from 'node:util';
import * as imported from './namespace-object.mjs';

const own = imported;
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};

console.log(
  attempt(() => Object.keys(own)),
  'count' in own,
  inspect(own),
);
export let count = 1;
count++;
console.log(Object.getOwnPropertyDescriptors(own), Reflect.ownKeys(own));
console.log(types.isProxy(own), types.isModuleNamespaceObject(own), own, `${own.absent}`);
console.log(
  Object.isSealed(own),
  Object.isFrozen(own),
  attempt(() => Object.freeze(own)),
);
console.log(Reflect.set(own, 'count', 2), Reflect.set(own, 'absent', 2));
console.log(Reflect.deleteProperty(own, 'count'), Reflect.deleteProperty(own, 'absent'));
console.log(Reflect.setPrototypeOf(own, null), Reflect.setPrototypeOf(own, {}));
for (const wanted of [{}, { value: 2 }, { value: 3 }, { writable: false }, { get() {} }])
  console.log(Reflect.defineProperty(own, 'count', wanted));
console.log(attempt(() => structuredClone(own)));
