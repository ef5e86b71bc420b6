const fs = require('fs');
const { show } = require('./fixtures/scratch');
const abortSoon = () => {
  const controller = new AbortController();
  process.nextTick(() => controller.abort());
  return { signal: controller.signal };
};
show(
  () => fs.promises.writeFile('f', 'x', { signal: AbortSignal.abort() }),
  () => fs.existsSync('f'),
  () => fs.promises.writeFile('f', 'x', abortSoon()),
  () => fs.promises.readFile(__filename, abortSoon()),
  () => fs.promises.readFile(__filename, { signal: 1 }),
);
