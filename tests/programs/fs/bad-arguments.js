const fs = require('fs');
const { show } = require('./fixtures/scratch');
const fd = fs.openSync('f', 'w+');
const bytes = Buffer.alloc(4);
const url = (protocol, pathname) => ({ href: 'x', protocol, hostname: '', pathname });
show(
  () => fs.statSync(1), () => fs.statSync('a\0'), () => fs.statSync(url('http:', '/')), () => fs.statSync(url('file:', '/a%2Fb')),
  () => fs.statSync(url('file:', '/no%20such')), () => fs.stat('f'), () => fs.openSync('f', 'rw'), () => fs.openSync('f', 'r', '9'),
  () => fs.closeSync(-1), () => fs.closeSync('1'), () => fs.closeSync(999), () => fs.accessSync('f', 8), () => fs.accessSync('f', 'r'),
  () => fs.readFileSync('f', 'nope'), () => fs.readFileSync('f', 5), () => fs.writeFileSync('f', 5),
  () => fs.writeFileSync('f', '', { flush: 1 }), () => fs.readSync(fd, bytes, 2, 3, 0), () => fs.readSync(fd, bytes, -1, 1, 0),
  () => fs.readSync(fd, bytes, 0, 1, 0.5), () => fs.readSync(fd, Buffer.alloc(0), 0, 1, 0), () => fs.readSync(fd, 'x', 0, 1, 0),
  () => fs.writeSync(fd, bytes, 5), () => fs.writeSync(fd, bytes, 1, 4), () => fs.writeSync(fd, 5), () => fs.writevSync(fd, ['x']),
  () => fs.chownSync('f', -2, 0), () => fs.utimesSync('f', {}, 0), () => fs.ftruncateSync(fd, 1.5),
  () => fs.mkdirSync('d', { recursive: 1 }), () => fs.rmSync('f', { force: 1 }), () => fs.rmSync('.'), () => fs.symlinkSync('a', 'b', 'x'),
  () => fs.rmdirSync('f', { recursive: true }), () => fs.promises.readFile(fd), () => fs.existsSync({}),
);
