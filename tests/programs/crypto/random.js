const crypto = require('crypto');
const distinct = (make) => new Set(Array.from({ length: 1000 }, make));
const uuids = [...distinct(() => crypto.randomUUID())];
console.log(
  uuids.length,
  uuids.every((id) => /^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$/.test(id)),
);
console.log([...distinct(() => crypto.randomInt(-1, 3))].sort());
console.log(distinct(() => crypto.randomBytes(16).toString('hex')).size);
console.log(crypto.randomFillSync(new BigUint64Array(4), 1, 2).map((n) => (n ? 1n : 0n)));
console.log(globalThis.crypto.getRandomValues(new BigInt64Array(2)).every(Boolean));
console.log(crypto.webcrypto === globalThis.crypto);
crypto.randomFill(new BigUint64Array(2), 1, (error, [kept, filled]) =>
  console.log(error, kept, filled > 0),
);
