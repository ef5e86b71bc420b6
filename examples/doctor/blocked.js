// A login that hashes its password on the loop, so that the heartbeat is late.
//
//   rondo doctor examples/doctor/blocked.js
const crypto = require('node:crypto');

class Accounts {
  async find(name) {
    return { name, salt: 'pepper' };
  }

  async logIn(name, password) {
    const { salt } = await this.find(name);
    return crypto.pbkdf2Sync(password, salt, 1_000_000, 32, 'sha512');
  }
}

const heartbeat = setInterval(() => console.log('alive'), 50);
setTimeout(async () => {
  await new Accounts().logIn('ada', 'correct horse');
  clearInterval(heartbeat);
}, 10);
