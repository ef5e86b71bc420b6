const fs = require('fs');
const { show } = require('./fixtures/scratch');
const large = Buffer.alloc(1_500_001, 'abcdefg');
show(
  () => fs.promises.writeFile('large', large),
  () => fs.promises.copyFile('large', 'copy'),
  async () => large.equals(await fs.promises.readFile('copy')),
  () => large.equals(fs.readFileSync('copy')),
  () => fs.readFileSync('/proc/sys/kernel/ostype'),
  () => fs.promises.readFile('/dev/null'),
  () => fs.copyFileSync('/proc/sys/kernel/ostype', 'os'),
  () => fs.truncateSync('large', 2 ** 31),
  () => fs.promises.readFile('large'),
);
