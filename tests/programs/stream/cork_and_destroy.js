const { Writable } = require('stream');

const stream = new Writable({
  writev(writes, done) {
    console.log(writes.allBuffers, ...writes.map(({ chunk }) => chunk));
    setImmediate(done);
  },
});
stream.cork();
stream.write('61', 'hex');
stream.write(new Uint16Array([1, 2]), (error) => console.log('batch', error));
stream.uncork();
stream.write('queued', (error) => console.log('queued', error.message));
stream.end((error) => console.log('end', error.message));
console.log(stream.writableLength, stream.writableBuffer.length);
stream.destroy();
