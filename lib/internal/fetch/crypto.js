'use strict';
// undici's `node:crypto`. It asks about it as it loads, and most requests never need OpenSSL.

const { requireBuiltin } = require('internal/builtins');

/** @type {Record<string, AnyFunction>} */
const crypto = { getHashes: () => ['sha256', 'sha384', 'sha512'] };

for (const name of ['createHash', 'hash', 'randomBytes', 'randomFillSync', 'randomInt']) {
  crypto[name] = (...args) => requireBuiltin('crypto')[name](...args);
}

module.exports = crypto;
