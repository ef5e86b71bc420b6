// A signal destroys its socket, whether it aborts before or after the socket is made.
const { listenerCount } = require('events');
const net = require('net');
const controller = new AbortController();
for (const signal of [controller.signal, AbortSignal.abort()]) {
  const socket = new net.Socket({ signal }).on('error', (error) => console.log(error.name));
  console.log(listenerCount(signal, 'abort'), socket.destroyed);
}
controller.abort();
