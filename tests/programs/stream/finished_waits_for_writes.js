const { Duplex, finished } = require('stream');

const stream = new Duplex({ read() {}, write: (chunk, _, done) => setImmediate(done) });
stream.end('slow');
finished(stream, { readable: false }, (error) => console.log(error, stream.writableFinished));
