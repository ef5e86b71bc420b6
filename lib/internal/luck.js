'use strict';
// Loaded before a program that explore runs. It notes the calls whose result no schedule decides.

const { noteCollector, noteRandom } = binding('notes');

const { apply } = Reflect;
const { deref: engineDeref } = WeakRef.prototype;
const { register: engineRegister } = FinalizationRegistry.prototype;
const { random: seededRandom } = Math;

Object.assign(WeakRef.prototype, {
  deref() {
    noteCollector('WeakRef.prototype.deref');
    return apply(engineDeref, this, []);
  },
});

Object.assign(FinalizationRegistry.prototype, {
  /** @param {WeakKey} target @param {unknown} heldValue @param {unknown[]} rest */
  register(target, heldValue, ...rest) {
    noteCollector('FinalizationRegistry.prototype.register');
    return apply(engineRegister, this, [target, heldValue, ...rest]);
  },
});

Object.assign(Math, {
  random() {
    noteRandom();
    return seededRandom();
  },
});
