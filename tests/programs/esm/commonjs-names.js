const fs = require('fs');
const { pathToFileURL } = require('url');
const { show } = require('../fs/fixtures/scratch');

let count = 0;
const write = (source, ending = '.mjs') => {
  fs.writeFileSync(`${++count}${ending}`, source);
  return fs.realpathSync(`${count}${ending}`);
};
const importing = (source, ending) => () => import(pathToFileURL(write(source, ending)));
const NAMES = ['require', 'module', 'exports', '__filename', '__dirname'];

fs.writeFileSync('package.json', '{"type":"module"}');
show(
  ...NAMES.map((name) => importing(name)),
  ...NAMES.map((name) => importing(`await 0; ${name}`)),
  importing('other'),
  importing('module.exports = 1', '.js'),
  () => require(write('require("fs")')),
  () => importing(`import '${pathToFileURL(write('exports.a = 1'))}'`)(),
  () => importing('exports')().catch((error) => error.stack.split('\n')[0]),
  () => importing('throw null')().catch((error) => error),
);
