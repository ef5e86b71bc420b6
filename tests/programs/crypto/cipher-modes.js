const crypto = require('node:crypto');

const attempt = (label, run) => {
  try {
    console.log(label, run());
  } catch (error) {
    console.log(label, error.name, error.code, error.library ? '' : error.message);
  }
};
const plain = Buffer.from('forty bytes of text, which is five by 8.');

for (const [name, options] of [
  ['aes-128-ccm', { authTagLength: 10 }],
  ['aes-256-ocb', { authTagLength: 12 }],
  ['chacha20-poly1305', { authTagLength: 16 }],
  ['aes-128-siv', { authTagLength: 16 }],
  ['aes-128-xts'],
  ['aes128-wrap'],
  ['id-aes256-wrap-pad'],
  ['aes-128-cbc-cts', { ctsMode: 'CS3' }],
]) {
  const info = crypto.getCipherInfo(name);
  console.log(name, crypto.getCiphers().includes(name), info);
  const key = Buffer.alloc(info.keyLength).map((_, i) => i);
  const iv = Buffer.alloc(info.ivLength ?? 0, 7);
  const run = (cipher, input) => {
    if (options?.authTagLength) cipher.setAAD('header', { plaintextLength: input.length });
    return Buffer.concat([cipher.update(input), cipher.final()]);
  };
  const cipher = crypto.createCipheriv(name, key, iv, options);
  const sealed = run(cipher, plain);
  const tag = options?.authTagLength && cipher.getAuthTag();
  console.log(sealed.toString('hex'), tag?.toString('hex'));
  const open = () => {
    const decipher = crypto.createDecipheriv(name, key, iv, options);
    return run(tag ? decipher.setAuthTag(tag) : decipher, sealed).equals(plain);
  };
  attempt('opened', open);
  sealed[0] ^= 1;
  if (name.includes('wrap')) require('node:assert').throws(open);
  else attempt('altered', open);
}

const ccm = (create, options = { authTagLength: 8 }, size = 13) =>
  create('aes-128-ccm', Buffer.alloc(16), Buffer.alloc(size), options);
attempt('no tag size', () => ccm(crypto.createCipheriv, {}));
attempt('odd tag size', () => ccm(crypto.createCipheriv, { authTagLength: 5 }));
attempt('long nonce', () => ccm(crypto.createCipheriv, undefined, 14));
attempt('no size', () => ccm(crypto.createCipheriv).setAAD('a'));
attempt('too long', () => ccm(crypto.createCipheriv).update(Buffer.alloc(65536)));
attempt('empty', () => {
  const cipher = ccm(crypto.createCipheriv);
  cipher.final();
  return cipher.getAuthTag();
});
attempt('empty and forged', () => {
  const decipher = ccm(crypto.createDecipheriv).setAuthTag(Buffer.alloc(8));
  decipher.update('');
  return decipher.final();
});
attempt('in two parts', () => {
  const cipher = crypto.createCipheriv('aes-128-xts', plain.subarray(0, 32), Buffer.alloc(16));
  cipher.update(plain);
  return cipher.update(plain);
});
for (const args of [[419], ['none'], ['aes-128-ecb'], ['aes-128-ccm', { ivLength: 7 }], [null]])
  attempt('info', () => crypto.getCipherInfo(...args));
attempt('info', () => crypto.getCipherInfo('aes-128-cbc', { keyLength: 12 }));

const major = crypto.constants.OPENSSL_VERSION_NUMBER >> 28;
console.log(
  process.versions.openssl.startsWith(`${major}.`),
  crypto.getFips(),
  crypto.secureHeapUsed(),
);
