const { once } = require('events');
const { open } = require('fs/promises');
const { show } = require('./fixtures/scratch');

show(
  async () => {
    const handle = await open('lines', 'w');
    await once(handle.createWriteStream().end('a\r\nb\n\nc'), 'close');
    return handle.fd;
  },
  async () => Array.fromAsync((await open('lines')).readLines()),
  async () => {
    const handle = await open('lines');
    const stream = handle.createReadStream();
    await handle.close();
    return [stream.destroyed, handle.fd];
  },
);
