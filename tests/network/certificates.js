// The certificates are made afresh, so what is random in them is compared, not printed.
const crypto = require('node:crypto');
const { readFileSync: read } = require('node:fs');

const attempt = (label, run) => {
  try {
    console.log(label, run());
  } catch (error) {
    console.log(label, error.name, error.code);
  }
};
const [ca, good, other, expired, client, rsa, odd] = 'ca good other expired client rsa odd'
  .split(' ')
  .map((name) => new crypto.X509Certificate(read(`${name}.crt`)));

for (const each of [ca, good, client, rsa, odd]) {
  console.log(each.subject, each.issuer, each.ca, each.subjectAltName, each.infoAccess);
  console.log(each.keyUsage, each.signatureAlgorithm, each.signatureAlgorithmOid);
  console.log(each.checkIssued(ca), each.verify(ca.publicKey), each.publicKey.asymmetricKeyType);
  const { subject, infoAccess, bits, exponent, pubkey, nistCurve } = each.toLegacyObject();
  console.log(subject, infoAccess, bits, exponent, pubkey.length, nistCurve);
}
console.log(Object.keys(good.toLegacyObject()).join(), odd.serialNumber);
console.log(structuredClone(good).subject, expired.validFrom, expired.validToDate);
console.log(new crypto.X509Certificate(good.raw).toString() === read('good.crt', 'utf8'));
console.log(
  good.fingerprint256.replaceAll(':', '').toLowerCase() === crypto.hash('sha256', good.raw),
);
console.log(
  other.checkHost('a.example.test'),
  other.checkHost('a.example.test', { wildcards: false }),
);
console.log(good.checkHost('good'), good.checkHost('good', { subject: 'always' }));
console.log(
  good.checkIP('127.0.0.1'),
  good.checkIP('::1'),
  client.checkEmail('client@example.test'),
);
const key = crypto.createPrivateKey(read('good.key'));
console.log(good.checkPrivateKey(key), other.checkPrivateKey(key), rsa.checkPrivateKey(key));
attempt('null byte', () => good.checkHost('local\0host'));
attempt('no address', () => good.checkIP('localhost'));
attempt('private key', () => good.verify(key));
attempt('no certificate', () => new crypto.X509Certificate('text'));

const archive = crypto.parsePKCS12(read('chain.pfx'));
console.log(archive.privateKey.equals(key), archive.certificate.subject);
console.log(archive.additionalCertificates.map((each) => each.subject));
attempt('passphrase', () => crypto.parsePKCS12(read('good.pfx'), { passphrase: 'wrong' }));
attempt('no archive', () => crypto.parsePKCS12(good.raw));

const { Certificate } = crypto;
const spkac = read('rsa.spkac', 'utf8').trim().replace('SPKAC=', '');
console.log(Certificate.verifySpkac(spkac), `${Certificate.exportChallenge(spkac)}`);
console.log(crypto.createPublicKey(Certificate.exportPublicKey(spkac)).equals(rsa.publicKey));
console.log(Certificate.verifySpkac(spkac.replace(/.{8}(?=.{8}$)/, 'AAAAAAAA')));
console.log(Certificate.verifySpkac('text'), Certificate.exportChallenge('text'));
