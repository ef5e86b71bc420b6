'use strict';
// `require` must give a module that has run, so it cannot be part of a cycle through an ES module.

const { codedError } = require('internal/errors');
const { ValueRecord } = require('internal/esm/records');
const { pathOf } = require('internal/esm/resolve');
const { Module } = require('internal/modules/commonjs');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */

/** @param {string} what @param {string | null | undefined} from */
const inCycle = (what, from) =>
  codedError(
    Error,
    'ERR_REQUIRE_CYCLE_MODULE',
    `Cannot ${what} in a cycle.${from ? ` (from ${from})` : ''}`,
  );

/** @param {string} filename @param {string | null} [from] */
const requiredInCycle = (filename, from) => inCycle(`require() ES Module ${filename}`, from);

/** For each import of a module that `require` links.
 * @param {string} parent @param {string} specifier @param {ModuleRecord} record */
function refuseIfRunning(parent, specifier, record) {
  const from = pathOf(parent) ?? parent;
  if (record.status === 'evaluating') throw inCycle(`import Module ${specifier}`, from);
  if (record instanceof ValueRecord && Module._cache[pathOf(record.url) ?? '']?.loaded === false)
    throw inCycle(`import CommonJS Module ${specifier}`, from);
}

module.exports = { refuseIfRunning, requiredInCycle };
