const { Writable } = require('stream');

const writable = new Writable({
  construct(done) {
    setImmediate(() => {
      done();
      writable.write('held');
      process.nextTick(() => writable.write('later'));
    });
  },
  write(chunk, _encoding, done) {
    console.log(String(chunk));
    done();
  },
});
