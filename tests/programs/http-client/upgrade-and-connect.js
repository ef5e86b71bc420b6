// The socket leaves the agent, with the bytes that followed the head, and loses none that come later.
const { once } = require('events');
const http = require('http');
const { serve } = require('./fixtures/peer');

function answer(socket, text) {
  if (text.startsWith('CONNECT')) socket.write('HTTP/1.1 200 OK\r\n\r\nfirst');
  else if (text === 'ping') socket.end('pong');
  else socket.write('HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nfirst');
}

serve(answer).then(async (target) => {
  for (const [event, method] of Object.entries({ upgrade: 'GET', connect: 'CONNECT' })) {
    const request = http.request({ ...target, method }).end();
    const [response, socket, head] = await once(request, event);
    console.log(event, response.statusCode, `${head}`, socket.readableFlowing);
    console.log(http.globalAgent.totalSocketCount, socket.listenerCount('data'));
    socket.write('ping');
    console.log(`${await socket.toArray()}`);
  }
});
