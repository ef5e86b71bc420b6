const fs = require('fs');
const { promisify } = require('util');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('abc');

async function readByHandle(path, options) {
  const handle = await fs.promises.open(path);
  return handle.readFile(options).finally(() => handle.close());
}

show(
  ...[fs.readFileSync, promisify(fs.readFile), fs.promises.readFile, readByHandle].flatMap(
    (read) => [
      async () => {
        const whole = Buffer.alloc(6, '-');
        const result = await read('abc', { buffer: new DataView(whole.buffer, 1) });
        return [`${result}`, `${whole}`, result.buffer === whole.buffer];
      },
      () => read('abc', { buffer: (size) => Buffer.alloc(size), encoding: 'hex' }),
      () => read('abc', { buffer: Buffer.alloc(2) }),
      () => read('abc', { buffer: 5 }),
      () => read('abc', { buffer: () => 5 }),
      () => read('/proc/version', { buffer: Buffer.alloc(5) }),
      () => read('/proc/sys/kernel/ostype', { buffer: Buffer.alloc(6), encoding: 'utf8' }),
    ],
  ),
);
