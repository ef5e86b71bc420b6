const http = require('http');

class Shouting extends http.IncomingMessage {
  _addHeaderLine(name, value, headers) {
    super._addHeaderLine(name, value.toUpperCase(), headers);
  }
}

const server = http.createServer({ IncomingMessage: Shouting }, (request, response) => {
  console.log(Object.getOwnPropertyDescriptor(request, 'rawHeaders'), request.headers);
  response.sendDate = false;
  response.end();
});
server.listen(0, '127.0.0.1', () => {
  const headers = { Host: 'a', Empty: '' };
  http.get(
    { host: '127.0.0.1', port: server.address().port, headers, agent: false },
    (response) => {
      console.log({ ...response }.rawHeaders);
      response.resume();
      server.close();
    },
  );
});
console.log(Object.keys(new http.IncomingMessage()).includes('rawHeaders'));
