const crypto = require('crypto');
const spent = crypto.createHash('md5');
spent.digest();
for (const attempt of [
  () => spent.update('a'),
  () => crypto.createHash('none'),
  () => crypto.createHash('md5').update(1),
  () => crypto.createHmac('none', 'key'),
  () => crypto.randomBytes(-1),
  () => crypto.randomInt(3, 3),
  () => crypto.randomFillSync(Buffer.alloc(2), 1, 2),
  () => crypto.getRandomValues(new Float32Array(1)),
  () => crypto.pbkdf2Sync('a', 'b', 0, 1, 'sha1'),
  () => crypto.scryptSync('a', 'b', 1, { N: 3 }),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
  () => crypto.createCipheriv('none', 'a', 'b'),
  () => crypto.createCipheriv('aes-128-cbc', 'short', Buffer.alloc(16)),
  () => crypto.createCipheriv('aes-128-cbc', Buffer.alloc(16), 'short'),
]) {
  try {
    console.log('accepted', attempt());
  } catch (error) {
    console.log(error.name, error.code);
  }
}
