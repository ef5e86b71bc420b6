'use strict';
// The limits of a connection, such as the length of a statement.

const { badRange, badType, checked } = require('internal/sqlite/arguments');

const native = binding('sqlite');

/** In the order of SQLite's numbers. */
const NAMES = `length sqlLength column exprDepth compoundSelect vdbeOp functionArg attach
  likePatternLength variableNumber triggerDepth`.split(/\s+/);
/** SQLite lowers a limit to the most that it was built for. */
const HIGHEST = 2 ** 31 - 1;

/** @param {Record<string, number | undefined>} given @returns {number[]} by id; -1 if not given */
const toLimits = (given) =>
  NAMES.map((name) => {
    const value = given[name];
    if (value === undefined) return -1;
    if (checked(value, `options.limits.${name}`, 'an integer') >= 0) return value;
    throw badRange(`The "options.limits.${name}" argument must be non-negative.`);
  });

/** @param {() => Box} boxOf gives the open database */
function makeLimits(boxOf) {
  const limits = {};
  for (const [id, name] of NAMES.entries()) {
    Object.defineProperty(limits, name, {
      __proto__: null,
      enumerable: true,
      get: () => native.limit(boxOf(), id, -1),
      set(value) {
        const box = boxOf();
        if (value !== Infinity && !Number.isInteger(value)) {
          throw badType('Limit value must be a non-negative integer or Infinity.');
        }
        if (value < 0) throw badRange('Limit value must be non-negative.');
        native.limit(box, id, Math.min(value, HIGHEST));
      },
    });
  }
  return limits;
}

module.exports = { makeLimits, toLimits };
