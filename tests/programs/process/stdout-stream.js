const { Writable } = require('node:stream');

const { stdout } = process;
console.log(stdout instanceof Writable, stdout.fd, process.stderr.fd, stdout.isTTY);
stdout.write('text é\n', () => console.log('called back'));
stdout.write('6865780a', 'hex');
stdout.write(new Uint8Array([98, 10]));
stdout.cork();
stdout.write('corked\n');
stdout.uncork();
console.log('end of script');
setImmediate(() => {
  stdout.destroy();
  stdout.write('still open\n');
});
