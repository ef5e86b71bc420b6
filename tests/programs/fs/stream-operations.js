// A stream uses the operations that it is given, and closes only between transfers.
const fs = require('fs');
const { once } = require('events');
const { show } = require('./fixtures/scratch');

show(
  async () => {
    let text = '';
    const takeTwo = (buffers, done) => {
      const taken = Buffer.concat(buffers).subarray(0, 2);
      text += `${taken}|`;
      setImmediate(done, null, taken.length, buffers);
    };
    const operations = {
      open: (_path, _flags, _mode, done) => setImmediate(done, null, 99),
      writev: (_fd, buffers, _position, done) => takeTwo(buffers, done),
      close: (_fd, done) => done(),
    };
    const stream = fs.createWriteStream('nowhere', { fs: operations });
    stream.write('abc');
    await once(stream.end('defg'), 'close');
    return [text, stream.bytesWritten];
  },
  async () => {
    const log = [];
    const read = (_fd, buffer, _offset, _length, _position, done) => {
      stream.destroy();
      setImmediate(() => done(null, log.push('read'), buffer));
    };
    const close = (_fd, done) => done(void log.push('close'));
    const stream = fs.createReadStream(null, { fd: 99, fs: { read, close } });
    await once(
      stream.on('data', () => log.push('data')),
      'close',
    );
    return log;
  },
  () => {
    function Fallback(path) {
      fs.ReadStream.call(this, path, 'utf8');
    }
    Fallback.prototype = Object.create(fs.ReadStream.prototype);
    Fallback.prototype.open = function () {
      fs.writeFileSync('other', 'from the other file');
      fs.open('other', (_, fd) => this.emit('open', (this.fd = fd)));
    };
    return new Fallback('missing').toArray();
  },
);
