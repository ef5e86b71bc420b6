const crypto = require('crypto');
for (const name of ['md5', 'sha1', 'SHA256', 'RSA-SHA256', 'sha-512', 'sha3-256']) {
  console.log(name, crypto.createHash(name).update('h\u00e9').update('ff', 'hex').digest('base64'));
}
console.log(
  crypto.hash('sha1', '\u20ac'.repeat(5000)),
  crypto.hash('md5', new Uint16Array(2), 'buffer'),
);
console.log(crypto.createHash('shake128', { outputLength: 5 }).update('a').digest('hex'));
const first = crypto.createHash('sha1').update('a');
console.log(first.copy().update('b').digest('hex'), first.digest('hex'));
for (const key of ['', 'key', Buffer.alloc(200, 1), crypto.createSecretKey('6b', 'hex')]) {
  console.log(crypto.createHmac('sha256', key).update('text').digest('base64url'));
}
console.log(crypto.getHashes().includes('sha256'));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ab')));
console.log(crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ac')));
const streamed = crypto.createHash('md5').setEncoding('hex');
require('stream')
  .Readable.from(['a', 'b'])
  .pipe(streamed)
  .on('data', console.log)
  .on('end', async () => {
    console.log(await globalThis.crypto.subtle.digest('SHA-1', Buffer.from('ab')));
  });
