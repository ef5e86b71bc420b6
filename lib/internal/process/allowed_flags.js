'use strict';
// The options that NODE_OPTIONS may hold. Test runners ask, to tell their own options from ours.

/** A set that cannot change, and knows a flag however it is spelled. @extends {Set<string>} */
class AllowedFlags extends Set {
  /** @param {string[]} names */
  constructor(names) {
    super();
    for (const name of names) super.add(name);
  }

  /** @param {unknown} flag */
  has(flag) {
    if (typeof flag !== 'string') return false;
    const name = flag.replaceAll('_', '-');
    if (name.startsWith('-')) return super.has(name.replace(/=.*/s, ''));
    return super.has(`--${name}`) || super.has(`-${name}`);
  }

  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}
}

const names = binding('startup').environmentOptions();

module.exports = { allowedNodeEnvironmentFlags: Object.freeze(new AllowedFlags(names)) };
