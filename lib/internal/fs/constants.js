'use strict';

/** @type {Record<string, number>} */
const constants = Object.create(null);
for (const [name, value] of Object.entries(binding('fs_constants'))) {
  Object.defineProperty(constants, name, { value, enumerable: true });
}

module.exports = constants;
