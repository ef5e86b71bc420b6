const { Duplex } = require('stream');
const { TLSSocket } = require('tls');

const wire = new Duplex({
  read() {},
  write(chunk) {
    console.log('sent a record of type', chunk[0]);
  },
});
const socket = new TLSSocket(wire);
setImmediate(() => {
  console.log('writing');
  socket.write('a');
});
