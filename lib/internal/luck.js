'use strict';
// Loaded before a program that explore runs. It notes the calls whose result no schedule decides.

const { amendEachGlobal, replace } = require('internal/virtual_time');

const { noteCollector, noteRandom } = binding('notes');
const { apply } = Reflect;

// A call counts if the program's frame calls a function of that name, so each is written out.
amendEachGlobal(({ FinalizationRegistry, Math, WeakRef }) => {
  const { deref } = WeakRef.prototype;
  const { register } = FinalizationRegistry.prototype;
  const { random } = Math;
  const noting = {
    deref() {
      noteCollector('WeakRef.prototype.deref');
      return apply(deref, this, []);
    },
    /** @param {unknown[]} args */
    register(...args) {
      noteCollector('FinalizationRegistry.prototype.register');
      return apply(register, this, args);
    },
    random() {
      noteRandom();
      return random();
    },
  };
  replace(WeakRef.prototype, 'deref', noting.deref);
  replace(FinalizationRegistry.prototype, 'register', noting.register);
  replace(Math, 'random', noting.random);
});
