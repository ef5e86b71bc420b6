// A hash owes nothing to those that were finished before it, or that are open beside it.
const { createHash, createHmac, hash } = require('crypto');

for (const name of ['md5', 'sha1', 'sha256', 'sha3-256', 'blake2b512']) {
  const show = (digester) => console.log(name, digester.digest('hex').slice(0, 16));
  const first = createHash(name).update('first');
  const copy = first.copy();
  show(first);
  const [second, third] = [createHash(name), createHash(name)];
  second.update('second');
  third.update('third');
  for (const late of [() => first.update('late'), () => first.digest(), () => first.copy()]) {
    try {
      late();
    } catch (error) {
      console.log(error.code);
    }
  }
  show(createHmac(name, 'key').update('keyed'));
  console.log(hash(name, '').slice(0, 16));
  [second, third, copy.update('more'), createHash(name)].forEach(show);
}
