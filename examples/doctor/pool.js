// Four hashes take all four threads of the pool, and a small read has to wait for one.
//
//   rondo doctor examples/doctor/pool.js
const crypto = require('node:crypto');
const fs = require('node:fs');

for (const password of ['one', 'two', 'three', 'four']) {
  crypto.pbkdf2(password, 'salt', 500_000, 32, 'sha512', () => console.log('hashed', password));
}

fs.readFile(__filename, () => console.log('read'));
