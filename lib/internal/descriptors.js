'use strict';

/**
 * An object's own descriptors, fit to define again whatever a program has put on Object.prototype.
 * @param {object} object
 * @returns {Record<PropertyKey, PropertyDescriptor>}
 */
function descriptorsOf(object) {
  /** @type {Record<PropertyKey, PropertyDescriptor>} */
  const descriptors = Object.getOwnPropertyDescriptors(object);
  for (const key of Reflect.ownKeys(descriptors)) Object.setPrototypeOf(descriptors[key], null);
  return descriptors;
}

module.exports = { descriptorsOf };
