// Standard output is a Socket on a pipe, and not on a file.
const { execFileSync } = require('node:child_process');
const net = require('node:net');
const { Duplex, Writable } = require('node:stream');
const tty = require('node:tty');

if (process.argv[2] === 'child') {
  console.log('é');
  const { stdout, stderr } = process;
  console.log(stdout.bytesWritten, stdout.bytesRead, stdout.bufferSize, stdout.constructor.name);
  for (const Class of [net.Socket, Duplex, Writable, tty.ReadStream, tty.WriteStream])
    console.log(Class.name, stdout instanceof Class, stderr instanceof Class);
  console.log(stdout.readyState, stdout.pending, stdout.connecting, stdout.readable);
  console.log(stdout.address(), stdout.remoteAddress, stdout.read(), stdout._type);
  console.log(stdout.setNoDelay().setKeepAlive(true) === stdout);
  const keeper = setInterval(() => {}, 1000);
  stdout.setTimeout(1, () => {
    clearInterval(keeper);
    stdout.setTimeout(0).write('idle\n');
  });
} else {
  const options = { stdio: ['ignore', 'pipe', 'ignore'], encoding: 'utf8' };
  console.log(execFileSync(process.execPath, [__filename, 'child'], options));
  console.log(tty.WriteStream.prototype instanceof net.Socket, {} instanceof net.Socket);
}
