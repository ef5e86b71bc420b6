// As nock does it: the handle never connects, and what is written never reaches it.
const net = require('net');

const socket = new net.Socket();
socket._read = () => {};
socket._writeGeneric = (isBatch, data, encoding, done) => {
  console.log('took', isBatch ? data.map(({ chunk }) => chunk) : data);
  done();
};
socket.once('connectionAttempt', () => {
  const handle = socket._handle;
  handle.getpeername = (into) => {
    Object.assign(into, { address: '127.0.0.1', family: 'IPv4', port: 1234 });
    return 0;
  };
  handle.connect = (request) => {
    setImmediate(() => request.oncomplete(0, handle, request, true, true));
  };
});

const server = net.createServer(() => console.log('the server was reached'));
server.listen(0, '127.0.0.1', () => {
  socket.connect(server.address().port, '127.0.0.1', () => {
    console.log('connected to', socket.remotePort);
    socket.cork();
    socket.write('b');
    socket.write('c');
    socket.end();
  });
  socket.write('a');
});
socket.on('finish', () => socket.destroy()).on('close', () => server.close());
