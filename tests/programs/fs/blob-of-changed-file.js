const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');

const readAfter = (change) => async () => {
  makeFiles('file');
  const blob = await fs.openAsBlob('file');
  const blobs = [blob, blob.slice(1), new Blob([blob, '!'])];
  change();
  const reads = [
    ...blobs.map((each) => each.text()),
    blob.arrayBuffer(),
    blob.stream().getReader().read(),
  ];
  return (await Promise.allSettled(reads)).map(({ status, reason }) => reason?.name ?? status);
};

show(
  readAfter(() => {}),
  async () => structuredClone(await fs.openAsBlob('file')),
  readAfter(() => fs.appendFileSync('file', 'more')),
  readAfter(() => fs.utimesSync('file', 1, 1)),
  readAfter(() => fs.unlinkSync('file')),
);
