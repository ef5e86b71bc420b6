const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');
makeFiles('from/inner/file', 'present/inner/other');
const paths = ['inner/file', 'inner', '.'];
for (const path of paths) fs.utimesSync(`from/${path}`, 5, 5);

const copyBy = (cp, to) => async () => {
  await cp('from', to, { recursive: true, preserveTimestamps: true });
  return paths.map((path) => fs.statSync(`${to}/${path}`).mtimeMs === 5000);
};
show(copyBy(fs.cpSync, 'a'), copyBy(fs.promises.cp, 'b'), copyBy(fs.promises.cp, 'present'));
