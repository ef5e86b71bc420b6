// A body of bytes given to `end` follows the head, with no empty write after it.
const http = require('http');
const server = http
  .createServer((request, response) => {
    const write = request.socket.write;
    request.socket.write = function (chunk, ...rest) {
      console.log('write', typeof chunk, chunk.length > 0);
      return write.call(this, chunk, ...rest);
    };
    response.end(Buffer.from('abc'));
  })
  .listen(0, '127.0.0.1', () =>
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      response.resume();
      server.close();
    }),
  );
