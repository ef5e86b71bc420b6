const crypto = require('node:crypto');

const attempt = (label, run) => {
  try {
    console.log(label, run());
  } catch (error) {
    console.log(label, error.name, error.code);
  }
};

const prime = crypto.getDiffieHellman('modp2').getPrime();
const [left, right] = [crypto.createDiffieHellman(prime), crypto.getDiffieHellman('modp2')];
attempt('no key', () => left.getPublicKey());
left.setPrivateKey('000102030405', 'hex');
console.log(
  left.generateKeys('base64'),
  left.getPrivateKey(),
  left.getGenerator(),
  left.verifyError,
);
const secret = left.computeSecret(right.generateKeys());
console.log(secret.length, secret.equals(right.computeSecret(left.getPublicKey())));
attempt('small', () => left.computeSecret(Buffer.of(1)));
attempt('large', () => left.computeSecret(prime));
attempt('generator', () => crypto.createDiffieHellman(prime, 1));
attempt('bits', () => crypto.createDiffieHellman(8));
attempt('group', () => crypto.getDiffieHellman('modp3'));
console.log(crypto.createDiffieHellman(Buffer.alloc(128, 255)).verifyError);

for (const curve of ['prime256v1', 'secp256k1', 'secp521r1']) {
  const [a, b] = [1, 2].map((fill) =>
    crypto.createECDH(curve).setPrivateKey(Buffer.alloc(32, fill)),
  );
  const short = a.getPublicKey('hex', 'compressed');
  console.log(curve, short, b.computeSecret(short, 'hex', 'base64'));
  console.log(crypto.ECDH.convertKey(short, curve, 'hex').equals(a.getPublicKey()));
  console.log(a.computeSecret(b.generateKeys()).equals(b.computeSecret(a.getPublicKey())));
  attempt('off the curve', () => a.computeSecret(a.getPublicKey().fill(1, 1)));
  attempt('infinity', () => a.computeSecret(Buffer.of(0)));
  attempt('zero', () => a.setPrivateKey(Buffer.of(0)));
}
attempt('curve', () => crypto.createECDH('none'));

console.log([0n, 1n, 2n, 561n, 2n ** 127n - 1n].map((n) => crypto.checkPrimeSync(n)));
console.log(crypto.generatePrimeSync(64, { bigint: true, add: 12n, rem: 11n }) % 12n);
attempt('rem', () => crypto.generatePrimeSync(64, { add: 7n, rem: 7n }));
attempt('one bit', () => crypto.generatePrimeSync(1));
crypto.generatePrime(48, { safe: true, bigint: true }, (error, safe) => {
  console.log(error, safe.toString(2).length);
  crypto.checkPrime(safe >> 1n, console.log);
});
