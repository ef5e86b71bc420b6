const { bySni, identity, meet, old, read } = require('./handshakes.js');

(async () => {
  const cipher = (socket) => socket.getCipher().name;
  const dhe = { ...old, ciphers: 'DHE-RSA-AES128-GCM-SHA256', rejectUnauthorized: false };
  const dhparam = read('dh.pem');
  await meet('no dhparam', identity('rsa'), dhe);
  await meet('auto', { ...identity('rsa'), dhparam: 'auto' }, dhe);
  await meet('3072 bits', { ...identity('rsa'), dhparam }, { ...dhe, minDHSize: 3072 });
  await meet('too few', { ...identity('rsa'), dhparam }, { ...dhe, minDHSize: 4096 });
  await bySni('dhparam', { dhparam }, dhe, cipher, identity('rsa'));
})();
