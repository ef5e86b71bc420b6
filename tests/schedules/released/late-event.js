const http = require('http');

const server = http.createServer((request, response) => response.end('data'));
server.listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
    response.resume();
    const timer = setTimeout(() => {
      console.log('timed out');
      process.exitCode = 3;
    }, 25);
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (second) => {
      second.resume();
      clearTimeout(timer);
      server.close();
    });
  });
});
