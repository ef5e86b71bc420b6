const { PassThrough, Readable, pipeline } = require('stream');

const slow = new Readable({ read() {}, destroy: (error, done) => setImmediate(done, error) });
const sink = new PassThrough();
slow.on('close', () => console.log('closed'));
pipeline(slow, sink, (error) => console.log(error.message));
sink.destroy(new Error('broken'));
