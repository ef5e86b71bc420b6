const { bySni, ca, identity, meet, old, read } = require('./handshakes.js');

(async () => {
  const cipher = (socket) => socket.getCipher().name;
  const [small, large] = ['AES128-GCM-SHA256', 'AES256-GCM-SHA384'].map((s) => `ECDHE-ECDSA-${s}`);
  await bySni('ciphers', { ciphers: large }, old, cipher);
  await bySni('other ciphers', { ciphers: large }, { ...old, ciphers: small });
  await bySni("the context's ciphers", { ciphers: large }, old, cipher, { ciphers: small });
  await bySni('suites', { ciphers: 'TLS_CHACHA20_POLY1305_SHA256' }, {}, cipher);
  await bySni('sigalgs', { sigalgs: 'ECDSA+SHA384' }, { ...old, sigalgs: 'ECDSA+SHA256' });
  await bySni('versions', { minVersion: 'TLSv1.3' }, old);
  await bySni('curves', { ecdhCurve: 'P-384' }, { ecdhCurve: 'X25519' });
  const protocols = { ALPNProtocols: ['x'] };
  await bySni('ALPN', protocols, protocols, (socket) => socket.alpnProtocol);
  const asks = { requestCert: true };
  await bySni('a known client', asks, identity('client'), undefined, { ca });
  await bySni('no client', asks, {}, undefined, { ca });
  await bySni("the server's CA alone", { ...asks, ca }, identity('client'));
  await bySni('a revoked client', asks, identity('revoked'), undefined, {
    ca,
    crl: read('ca.crl'),
  });

  const pfx = { pfx: read('chain.pfx') };
  await meet('pfx at both ends', { ...pfx, ...asks }, pfx);
  await meet('pfx and a stranger', identity('untrusted'), pfx);
  await meet('no pfx', identity('good'), {});
  for (const allowPartialTrustChain of [true, false]) {
    await meet('partial chain', identity('good'), { ca: read('good.crt'), allowPartialTrustChain });
  }
})();
