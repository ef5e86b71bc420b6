'use strict';
// undici's `node:worker_threads`, by which it marks four new objects of each fetch as uncloneable.

/** Its subclass adds its fields to the object given. */
class Adopter {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

/** Unlike an entry in a WeakSet, a private field is no work for the collector. */
class Mark extends Adopter {
  #isMarked = true;

  /** @param {object} object */
  static isOn = (object) => #isMarked in object;
}

/** @param {object} object one that is still being constructed, and so is not frozen */
function markAsUncloneable(object) {
  if (!Mark.isOn(object)) new Mark(object);
}

module.exports = { isMarked: Mark.isOn, markAsUncloneable };
