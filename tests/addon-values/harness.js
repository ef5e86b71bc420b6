'use strict';
const { inspect } = require('node:util');

require('node:v8').setFlagsFromString('--expose-gc');
const gc = require('node:vm').runInNewContext('gc');

const addon = require(process.env.ADDON);

// The engines word their own errors differently.
const brief = (value) =>
  value instanceof Error
    ? `${value.name}${value.code ? `[${value.code}]` : ''}`
    : inspect(value, { breakLength: Infinity, compact: true });

/** A status and what came with it, as `report` in addon.c gives them. */
const outcome = (report) => report.map(brief).join(':');

async function collectUntil(isDone) {
  for (let round = 0; round < 100 && !isDone(); round++) {
    await new Promise(setImmediate);
    gc();
    await new Promise(setImmediate);
  }
  return isDone();
}

module.exports = { addon, gc, outcome, collectUntil };
