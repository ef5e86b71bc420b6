const crypto = require('crypto');
const key = Buffer.alloc(32, 7);
for (const [name, ivSize] of [
  ['aes-256-cbc', 16],
  ['aes-256-ctr', 16],
  ['aes-256-ecb', 0],
]) {
  const iv = ivSize ? Buffer.alloc(ivSize, 1) : null;
  const cipher = crypto.createCipheriv(name, key, iv);
  const text = cipher.update('seventeen letters', 'utf8', 'base64') + cipher.final('base64');
  const decipher = crypto.createDecipheriv(name, key, iv);
  console.log(text, decipher.update(text, 'base64', 'utf8') + decipher.final('utf8'));
}
for (const [name, iv] of [
  ['aes-256-gcm', 'twelve bytes'],
  ['aes-256-gcm', 'a longer nonce than usual'],
  ['chacha20-poly1305', 'twelve bytes'],
]) {
  const cipher = crypto.createCipheriv(name, key, iv).setAAD(Buffer.from('head'));
  const sealed = Buffer.concat([cipher.update('secret'), cipher.final()]);
  console.log(sealed, cipher.getAuthTag());
  for (const tag of [cipher.getAuthTag(), Buffer.alloc(16), Buffer.alloc(4)]) {
    try {
      const decipher = crypto.createDecipheriv(name, key, iv).setAAD(Buffer.from('head'));
      console.log(`${decipher.setAuthTag(tag).update(sealed)}${decipher.final()}`);
    } catch (error) {
      console.log(error.message);
    }
  }
}
crypto
  .createDecipheriv('aes-256-ecb', key, null)
  .on('error', (error) => console.log(error.code))
  .end(key);
