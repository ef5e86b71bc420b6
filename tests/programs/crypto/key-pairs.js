// Each type of key is made, written in every form, read back and put to use.
const crypto = require('node:crypto');
const { promisify } = require('node:util');

const { RSA_PKCS1_PSS_PADDING, RSA_PKCS1_PADDING } = crypto.constants;
const data = Buffer.from('the message');

function show(label, run) {
  try {
    console.log(' ', label, run());
  } catch (error) {
    console.log(' ', label, error.name, error.code);
  }
}

function roundTrips(key, create, forms) {
  const { asymmetricKeyType, asymmetricKeyDetails } = key;
  for (const form of forms) {
    show(`${key.type} ${Object.values(form).join(' ')}`, () => {
      const written = key.export(form);
      const back = create({ key: written, asymmetricKeyType, ...asymmetricKeyDetails, ...form });
      return `${back.equals(key)} ${typeof written === 'string' ? written.split('\n')[0] : ''}`.trim();
    });
  }
}

const encoded = (...types) =>
  types.flatMap((type) => ['pem', 'der'].map((format) => ({ format, type })));

function checkForms({ publicKey, privateKey }) {
  const lock = { cipher: 'aes-128-cbc', passphrase: 'sesame' };
  roundTrips(publicKey, crypto.createPublicKey, [
    ...encoded('spki', 'pkcs1'),
    { format: 'jwk' },
    { format: 'raw-public' },
  ]);
  roundTrips(privateKey, crypto.createPrivateKey, [
    ...encoded('pkcs8', 'pkcs1', 'sec1'),
    ...encoded('pkcs8', 'pkcs1', 'sec1').map((form) => ({ ...form, ...lock })),
    { format: 'jwk' },
    { format: 'raw-private' },
  ]);
  show('derived', () => crypto.createPublicKey(privateKey).equals(publicKey));
}

function checkSignatures({ publicKey, privateKey }, digest) {
  for (const options of [{}, { dsaEncoding: 'ieee-p1363' }, { padding: RSA_PKCS1_PSS_PADDING }]) {
    const [signer, verifier] = [privateKey, publicKey].map((key) => ({ key, ...options }));
    show(`signs ${Object.keys(options)}`, () => {
      const signature = crypto.sign(digest, data, signer);
      return [data, Buffer.from('another')].map((it) =>
        crypto.verify(digest, it, verifier, signature),
      );
    });
    show('streams', () => {
      const signature = crypto.createSign('sha256').update(data).sign(signer, 'hex');
      return [
        crypto.createVerify('sha256').update(data).verify(verifier, signature, 'hex'),
        crypto.verify('sha256', data, verifier, Buffer.from(signature, 'hex')),
      ];
    });
  }
}

function checkEncryption({ publicKey, privateKey }) {
  const oaep = { oaepHash: 'sha256', oaepLabel: Buffer.from('label') };
  const sealed = crypto.publicEncrypt({ key: publicKey, ...oaep }, data);
  show('oaep', () => `${crypto.privateDecrypt({ key: privateKey, ...oaep }, sealed)}`);
  show('no label', () => crypto.privateDecrypt({ key: privateKey, oaepHash: 'sha256' }, sealed));
  const signed = crypto.privateEncrypt(privateKey, data);
  show(
    'converse',
    () => `${crypto.publicDecrypt({ key: publicKey, padding: RSA_PKCS1_PADDING }, signed)}`,
  );
  show('too long', () => crypto.publicEncrypt(publicKey, Buffer.alloc(200)));
}

async function checkAgreement(ours, theirs) {
  const secret = crypto.diffieHellman({ privateKey: ours.privateKey, publicKey: theirs.publicKey });
  const converse = { privateKey: theirs.privateKey, publicKey: ours.publicKey };
  console.log(
    '  agrees',
    secret.length,
    secret.equals(await promisify(crypto.diffieHellman)(converse)),
  );
}

async function main() {
  for (const [type, options] of [
    ['rsa', { modulusLength: 1024, publicExponent: 3 }],
    ['rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256', saltLength: 16 }],
    ['dsa', { modulusLength: 1024, divisorLength: 160 }],
    ['ec', { namedCurve: 'P-521' }],
    ['ed25519'],
    ['ed448'],
    ['x25519'],
    ['x448'],
    ['dh', { group: 'modp2' }],
    ['dh', { group: 'modp14' }],
  ]) {
    const pair = await promisify(crypto.generateKeyPair)(type, options);
    console.log(pair.privateKey.asymmetricKeyType, pair.publicKey.asymmetricKeyDetails);
    checkForms(pair);
    if (/^(rsa|dsa|ec|ed)/.test(type))
      checkSignatures(pair, type.startsWith('ed') ? null : 'sha256');
    if (type === 'rsa') checkEncryption(pair);
    if (/^(ec|x|dh)/.test(type))
      await checkAgreement(pair, crypto.generateKeyPairSync(type, options));
  }
}

main();
