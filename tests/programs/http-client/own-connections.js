// A connection can come from a Unix socket, from createConnection, or from an old-style subclass.
const http = require('http');
const net = require('net');
const { inherits } = require('util');
const { eventsOf, serve } = require('./fixtures/peer');

const socketPath = `\0rondo-http-client-${process.pid}`;
const answer = (socket) => socket.end('HTTP/1.1 200 OK\r\nConnection: close\r\n\r\nhi');
const refusal = Object.assign(new Error(), { code: 'MINE' });

function LateAgent(error) {
  http.Agent.call(this);
  this.createConnection = (options, done) => {
    setImmediate(() => done(error, error ? undefined : net.connect(socketPath)));
  };
}
inherits(LateAgent, http.Agent);

serve(answer, { path: socketPath }).then(async () => {
  const ways = [
    { socketPath },
    { socketPath: `${socketPath}-absent` },
    { createConnection: () => net.connect(socketPath) },
    { agent: new LateAgent(null) },
    { agent: new LateAgent(refusal) },
  ];
  for (const options of ways) console.log(await eventsOf(http.get(options)));
});
