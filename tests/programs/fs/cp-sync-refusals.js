const fs = require('fs');
const { show, makeFiles } = require('./fixtures/scratch');

makeFiles('folder/inner', 'file');
const recursive = true;
show(
  () => fs.cpSync('file', 'file'),
  () => fs.cpSync('file', 'folder'),
  () => fs.cpSync('folder', 'file', { recursive }),
  () => fs.cpSync('folder', 'copy'),
  () => fs.cpSync('folder', 'folder/copy', { recursive }),
  () => fs.cpSync('file', 'folder/inner', { force: false, errorOnExist: true }),
);
