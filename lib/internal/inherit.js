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

/** @this {Record<string, number>} */
function Roomy() {
  this.a = this.b = this.c = this.d = this.e = this.f = this.g = this.h = this.i = this.j = 0;
  this.k = this.l = this.m = this.n = this.o = this.p = this.q = this.r = this.s = this.t = 0;
  this.u = this.v = this.w = this.x = this.y = this.z = this.A = this.B = 0;
}

/**
 * Gives each instance room for 28 fields. The engine sizes a class's instances once, by the
 * assignments in the one function that makes the first. Fields that base classes set come on top,
 * in a store that is allocated anew each time that it doubles.
 * @param {Function} Class which has no instance yet
 */
function reserveFields(Class) {
  Reflect.construct(Roomy, [], Class);
}

module.exports = { inherit, reserveFields };
