const crypto = require('crypto');
const { promisify } = require('util');
const calls = [
  ['pbkdf2', 'secret', 'salt', 10, 12, 'sha512'],
  ['pbkdf2', '', '', 1, 4, 'sha1'],
  ['scrypt', 'secret', 'salt', 12, { N: 16, blockSize: 2 }],
  ['scrypt', '', '', 4],
  ['hkdf', 'sha256', 'key', 'salt', 'info', 12],
  ['hkdf', 'sha256', '', '', '', 4],
];
(async () => {
  for (const [name, ...args] of calls) {
    console.log(name, crypto[`${name}Sync`](...args), await promisify(crypto[name])(...args));
  }
})();
