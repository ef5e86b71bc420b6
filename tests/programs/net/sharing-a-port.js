// Two servers share a port only if both ask for reusePort.
const net = require('net');
const host = '127.0.0.1';
const first = net.createServer().listen({ host, port: 0, reusePort: true }, () => {
  const { port } = first.address();
  const second = net.createServer().listen({ host, port, reusePort: true }, () => {
    console.log('shared', second.address().port === port);
    net
      .createServer()
      .listen(port, host)
      .on('error', (error) => {
        console.log(error.message.replace(port, 'PORT'), Object.keys(error));
        first.close();
        second.close();
      });
  });
});
