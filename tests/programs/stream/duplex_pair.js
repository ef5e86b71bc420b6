const { Writable, duplexPair } = require('stream');
const { json } = require('stream/consumers');

const [client, server] = duplexPair();
console.log(client instanceof Writable);
server.pipe(server);
client.write('{"echo":');
client.end('true}');
json(client).then(console.log);
