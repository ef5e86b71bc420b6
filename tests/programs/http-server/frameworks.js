// What frameworks and their middleware do to messages and sockets.
const http = require('http');
const { exchange, lastHead } = require('./fixtures/exchange');

const request = Object.create(http.IncomingMessage.prototype, {
  hostname: {
    get() {
      return this.headers.host;
    },
  },
});
const response = Object.create(http.ServerResponse.prototype);

function OldStyleResponse(req) {
  http.ServerResponse.call(this, req);
}
require('util').inherits(OldStyleResponse, http.ServerResponse);

const server = http.Server({ ServerResponse: OldStyleResponse }, (req, res) => {
  console.log(res instanceof OldStyleResponse);
  Object.setPrototypeOf(req, request);
  Object.setPrototypeOf(res, response);
  const { writeHead, end } = res;
  res.writeHead = function (...args) {
    this.setHeader('X-Late', req.hostname);
    return writeHead.apply(this, args);
  };
  res.end = function (text) {
    if (!this._header) this._implicitHeader();
    return end.call(this, text.toUpperCase());
  };
  res.statusCode = 404;
  res.end('quiet');
});
server.on('connection', (socket) => socket.on('data', (chunk) => console.log('saw', chunk.length)));
exchange(server, lastHead('GET /')).then(() => server.close());
