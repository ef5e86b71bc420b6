const { createMac, getMacs } = require('node:crypto');

const key = Buffer.alloc(32, 1);
const bytes = Buffer.alloc(12, 2);
for (const [name, options] of [
  ['hmac', { digest: 'sha256' }],
  ['cmac', { cipher: 'aes-256-cbc' }],
  ['gmac', { cipher: 'aes-256-gcm', iv: bytes }],
  ['kmac128', { customization: bytes, outputLength: 20 }],
  ['blake2bmac', { salt: bytes, outputLength: 24 }],
  ['poly1305'],
  ['hmac'],
  ['hmac', { digest: 'sha1', outputLength: 4 }],
  ['gmac', { cipher: 'aes-256-gcm' }],
  ['none'],
]) {
  try {
    const mac = createMac(name, key, options);
    console.log(name, getMacs().includes(name), mac.update('one').update(bytes).final('hex'));
    mac.final();
  } catch (error) {
    console.log(name, error.code, error.message);
  }
}
createMac('hmac', key, { digest: 'sha1' }).on('data', console.log).end('streamed');
