'use strict';

/** @param {Record<string, unknown> | undefined} options @param {string[]} names those that rondo lacks */
function refuseOptions(options, names) {
  for (const name of names) {
    if (options?.[name] != null)
      throw require('internal/errors').notImplemented(`the ${name} option of crypto`);
  }
}

module.exports = { refuseOptions };
