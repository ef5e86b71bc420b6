'use strict';
// Which module plans each operation, and how many arguments come before its callback.

const { requireBuiltin } = require('internal/builtins');

/** @type {Record<string, Record<string, [fewest: number, most: number]>>} */
const operationsByModule = {
  metadata: {
    access: [1, 2],
    chmod: [2, 2],
    chown: [3, 3],
    close: [1, 1],
    copyFile: [2, 3],
    fchmod: [2, 2],
    fchown: [3, 3],
    fdatasync: [1, 1],
    fstat: [1, 2],
    fsync: [1, 1],
    ftruncate: [1, 2],
    futimes: [3, 3],
    lchown: [3, 3],
    link: [2, 2],
    lstat: [1, 2],
    lutimes: [3, 3],
    mkdtemp: [1, 2],
    open: [1, 3],
    readlink: [1, 2],
    realpath: [1, 2],
    rename: [2, 2],
    stat: [1, 2],
    statfs: [1, 2],
    symlink: [2, 3],
    truncate: [1, 2],
    unlink: [1, 1],
    utimes: [3, 3],
  },
  whole_files: { appendFile: [2, 3], readFile: [1, 2], writeFile: [2, 3] },
  folders: { mkdir: [1, 2], readdir: [1, 2], rm: [1, 2], rmdir: [1, 2] },
  dir: { opendir: [1, 2] },
  copy: { cp: [2, 3] },
  glob: { glob: [1, 2] },
};

/**
 * An operation's planner, whose module is loaded when it is first called. Its `this` is the FsForm.
 * @param {string} moduleName @param {string} name @returns {AnyFunction}
 */
function planner(moduleName, name) {
  /** @type {AnyFunction | undefined} */
  let plan;
  /** @this {FsForm} */
  return function (...args) {
    plan ??= /** @type {AnyFunction} */ (requireBuiltin(`internal/fs/${moduleName}`)[name]);
    return plan.apply(this, args);
  };
}

/** @param {(name: string, plan: AnyFunction, fewest: number, most: number) => void} visit */
function forEachOperation(visit) {
  for (const [moduleName, operations] of Object.entries(operationsByModule)) {
    for (const name of Object.keys(operations)) {
      visit(name, planner(moduleName, name), operations[name][0], operations[name][1]);
    }
  }
}

/** @param {string} name @param {number} length @param {AnyFunction} fn */
const named = (name, length, fn) =>
  Object.defineProperties(fn, { name: { value: name }, length: { value: length } });

module.exports = { forEachOperation, named, planner };
