'use strict';

/**
 * Makes a class of a plain function. Packages call these constructors on objects of their own, and
 * copy their methods by `for...in`, neither of which `class` allows.
 * @param {Function} Class
 * @param {Function} Base
 * @param {...(Record<PropertyKey, any> & ThisType<any>)} groups methods and accessors
 */
function inherit(Class, Base, ...groups) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  for (const group of groups) {
    for (const key of Reflect.ownKeys(group)) {
      const member = /** @type {PropertyDescriptor} */ (
        Object.getOwnPropertyDescriptor(group, key)
      );
      Object.defineProperty(Class.prototype, key, { ...member, enumerable: !member.get });
    }
  }
}

module.exports = { inherit };
