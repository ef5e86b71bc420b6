const dgram = require('dgram');
const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
};
const socket = dgram.createSocket('udp4');
attempt(() => dgram.createSocket('tcp'));
attempt(() => socket.address());
attempt(() => socket.getRecvBufferSize());
socket.bind(0, '127.0.0.1', () => {
  attempt(() => socket.bind());
  attempt(() => socket.send('x', 0));
  attempt(() => socket.send(1, 1));
  attempt(() => socket.send('abc', 2, 2, 1));
  attempt(() => socket.setTTL(16));
  attempt(() => socket.setTTL(1000));
  attempt(() => socket.addMembership('nonsense'));
  attempt(() => socket.setMulticastInterface('127.0.0.1'));
  attempt(() => socket.disconnect());
  console.log(process.getActiveResourcesInfo().includes('UDPWrap'));
  const rival = dgram.createSocket('udp4').bind(socket.address().port, '127.0.0.1');
  rival.on('error', (error) => {
    console.log(error.code, error.syscall);
    rival.close();
    socket.send(Buffer.alloc(70000), socket.address().port, (failure) => {
      console.log(failure.code);
      socket.close();
      attempt(() => socket.close());
    });
  });
});
