'use strict';
// The names that a module passes on by `export *`, from one walk over all that its stars lead to.
// A name then costs a look-up, however many modules the barrel has and however they nest.

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */

/** @template Key, Value @param {Map<Key, Value[]>} lists @param {Key} key @param {Value} value */
function append(lists, key, value) {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [value]);
  else list.push(value);
}

class StarIndex {
  #root;
  /** By name, the modules that export it themselves. @type {Map<string, ModuleRecord[]>} */
  #owners = new Map();
  /** Those that have a star for a module. @type {Map<ModuleRecord, ModuleRecord[]>} */
  #barrels = new Map();

  /** @param {ModuleRecord} root */
  constructor(root) {
    this.#root = root;
    const reached = new Set([root]);
    for (const record of reached) {
      for (const name of record.ownNames()) {
        if (name !== 'default' || record === root) append(this.#owners, name, record);
      }
      for (const starred of record.starred()) {
        append(this.#barrels, starred, record);
        reached.add(starred);
      }
    }
  }

  /** With the root's own. */
  names() {
    return [...this.#owners.keys()];
  }

  /** Whether some chain of stars leads here past no other owner, which would hide it.
   * @param {ModuleRecord} owner @param {Set<ModuleRecord>} owners */
  #isVisible(owner, owners) {
    const above = new Set([owner]);
    for (const record of above) {
      for (const barrel of this.#barrels.get(record) ?? []) {
        if (barrel === this.#root) return true;
        if (!owners.has(barrel)) above.add(barrel);
      }
    }
    return false;
  }

  /** The modules that offer the root a name that it lacks. @param {string} name */
  ownersOf(name) {
    const owners = this.#owners.get(name) ?? [];
    if (owners.length < 2) return owners;
    const all = new Set(owners);
    return owners.filter((owner) => this.#isVisible(owner, all));
  }
}

module.exports = { StarIndex };
