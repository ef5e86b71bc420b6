// An agent queues requests past its limit, reuses idle sockets, and heeds the server's hint.
const http = require('http');
const { eventsOf, serve } = require('./fixtures/peer');

const extras = { '/brief': 'Keep-Alive: timeout=1\r\n', '/close': 'Connection: close\r\n' };
const answer = (socket, text) =>
  socket.write(`HTTP/1.1 200 OK\r\n${extras[text.split(' ')[1]] ?? ''}Content-Length: 0\r\n\r\n`);

serve(answer).then(async (target) => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const seen = [];
  const counts = () =>
    ['requests', 'sockets', 'freeSockets'].map((key) => Object.values(agent[key]).flat().length);
  async function ask(path) {
    const request = http.get({ ...target, path, agent });
    await eventsOf(request);
    if (!seen.includes(request.socket)) seen.push(request.socket);
    console.log(path, 'on socket', seen.indexOf(request.socket), 'reused:', request.reusedSocket);
  }

  const queued = ['/a', '/close', '/b'].map(ask);
  console.log(counts());
  await Promise.all(queued);
  console.log(counts());
  await ask('/brief');
  await new Promise((resolve) => seen[1].on('close', resolve));
  console.log(counts(), agent.totalSocketCount);
});
