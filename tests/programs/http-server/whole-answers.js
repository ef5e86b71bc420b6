// An answer that `end` gives whole behaves alike whether the kernel takes it at once or not.
const http = require('http');
const net = require('net');

const LARGE = 32 * 1024 * 1024;
const bodies = { text: 'é', bytes: Buffer.from('é'), latin1: 'é', none: undefined };
bodies.largeText = 'x'.repeat(LARGE);
bodies.largeBytes = Buffer.from(bodies.largeText);
bodies.spied = bodies.bytes;

const server = http.createServer((request, response) => {
  const name = request.url.slice(1);
  const { socket } = request;
  const events = [];
  if (name === 'spied') {
    socket.write = (...args) => {
      if (args[0] === bodies.spied) events.push('write');
      return net.Socket.prototype.write.apply(socket, args);
    };
  }
  response.sendDate = false;
  response.setHeader('Name', name === 'bytes' ? 'é' : 'e');
  response.on('finish', () => events.push('finish'));
  response.on('close', () => console.log(name, events.join(), socket.bytesWritten));
  process.nextTick(() => events.push('tick before'));
  response.end(bodies[name], name === 'latin1' ? name : undefined, () => events.push('callback'));
  process.nextTick(() => events.push('tick after'));
  events.push(socket.writableLength >= LARGE ? 'queued' : 'sent');
});

server.listen(0, '127.0.0.1', async () => {
  for (const name of Object.keys(bodies)) {
    const client = net.connect(server.address().port, '127.0.0.1');
    client.write(`GET /${name} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`);
    const answer = Buffer.concat(await client.toArray());
    console.log(answer.length, JSON.stringify(answer.latin1Slice(0, Math.min(answer.length, 90))));
  }
  server.close();
});
