// The standard streams on pipes are net's own sockets.
const { spawnSync } = require('child_process');

function child() {
  const { stdin, stdout, stderr } = process;
  const { Socket } = require('net');
  for (const stream of [stdin, stdout, stderr]) {
    const { constructor, _handle, readyState } = stream;
    console.log(Object.getPrototypeOf(stream) === Socket.prototype, constructor === Socket);
    console.log(_handle.fd, readyState, stream.address(), stream.remotePort);
  }
  console.log(Object.getPrototypeOf(require('tty').WriteStream) === Socket);
  console.log(Object.hasOwn(Socket, Symbol.hasInstance));

  const { write } = Socket.prototype;
  Socket.prototype.write = function (text) {
    return write.call(this, text.toUpperCase());
  };
  console.log('patched');
  Socket.prototype.write = write;

  stderr._handle.setBlocking(true);
  stderr.write(Buffer.alloc(2 ** 19));
  console.log(stderr.writableLength, stderr.bytesWritten);
  stdout.once('close', () => console.log('closed, and still usable')).destroy();
}

if (process.argv[2]) child();
else process.stdout.write(spawnSync(process.execPath, [__filename, 'child']).stdout);
