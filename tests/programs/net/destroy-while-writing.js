// What a write that the kernel has not taken hears when its socket is destroyed.
const net = require('net');
let accepted;
const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  accepted = socket;
  client.write(Buffer.alloc(1 << 25), (error) => console.log('first', error?.code));
  client.write('x', (error) => console.log('second', error?.code));
  client.destroy();
});
const path = `\0rondo-destroy-${process.pid}`;
server.listen(path);
const client = net.connect(path);
client.on('error', (error) => console.log('error', error.code));
client.on('close', (hadError) => {
  console.log('close', hadError);
  accepted.destroy();
  server.close();
});
