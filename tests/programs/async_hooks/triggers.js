// What is done on a socket has that socket for its trigger, whatever callback is running.
const { createHook, triggerAsyncId } = require('async_hooks');
const net = require('net');

const types = new Map();
const triggers = new Set();
createHook({
  init(id, type, triggerId) {
    types.set(id, type);
    if (/^(GETADDRINFOREQ|TCPCONNECT|WRITE|SHUTDOWN)WRAP$/.test(type))
      triggers.add(`${type} by ${types.get(triggerId)}`);
  },
}).enable();

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect({ port: server.address().port, host: 'localhost', family: 4 }, () => {
    console.log('connected, by', types.get(triggerAsyncId()));
    // Too much to be written at once, so that it takes a request.
    setImmediate(() => client.resume().end(Buffer.alloc(32 << 20)));
  });
});
process.on('exit', () => console.log([...triggers].sort()));
