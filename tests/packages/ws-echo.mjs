import { once } from 'node:events';
import WebSocket, { WebSocketServer } from 'ws';

const perMessageDeflate = process.argv[2] === 'deflate';
const server = new WebSocketServer({ host: '127.0.0.1', port: 0, perMessageDeflate });
server.on('connection', (peer) =>
  peer.on('message', (data, binary) => peer.send(data, { binary })),
);
await once(server, 'listening');

const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
await once(client, 'open');
console.log('extensions:', client.extensions || 'none');

for (const message of ['grüße 🎵', Buffer.alloc(1 << 20, 'rondo')]) {
  client.send(message);
  const [data, isBinary] = await once(client, 'message');
  console.log(isBinary ? 'binary' : 'text', data.length, data.equals(Buffer.from(message)));
}

client.ping('there?');
console.log('pong', String(await once(client, 'pong')));
client.close(4000, 'done');
console.log('close', String(await once(client, 'close')));
server.close();
