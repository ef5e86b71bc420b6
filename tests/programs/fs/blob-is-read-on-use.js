const fs = require('fs');
const { show } = require('./fixtures/scratch');

const content = Buffer.alloc(1 << 20, 'abcdefg');
const open = (data = content) => (fs.writeFileSync('file', data), fs.openAsBlob('file'));
const streamed = async (blob) => Buffer.concat(await Array.fromAsync(blob.stream()));

show(
  async () => {
    const read = (await open()).arrayBuffer().then(() => 'read');
    return Promise.race([read, new Promise((resolve) => setImmediate(resolve, 'the loop turned'))]);
  },
  async () => {
    const read = (await open()).bytes();
    setImmediate(() => fs.writeFileSync('file', 'short'));
    return read.catch((error) => error.name);
  },
  async () => content.equals(await (await open()).bytes()),
  async () => content.equals(await streamed(await open())),
  async () => (await (await open()).arrayBuffer()).transfer().byteLength,
  async () => (await open()).slice(65530, -3).slice(4, 12).text(),
  async () => {
    const file = await open('0123456789');
    const mixed = new Blob(['<', file, '|', file.slice(2, 4), '>']);
    const part = mixed.slice(9, 13);
    return [mixed.size, await mixed.text(), await part.text(), `${await streamed(mixed)}`];
  },
  async () => {
    const empty = await open('');
    return [await empty.text(), (await streamed(empty)).length];
  },
  async () => {
    await open('');
    fs.truncateSync('file', 3 * 2 ** 30);
    const huge = await fs.openAsBlob('file');
    return [huge.size, [...(await huge.slice(-2).bytes())]];
  },
);
