// Packages such as graceful-fs copy the module's properties and wrap its functions.
const fs = require('fs');
const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(fs));
console.log(copy.statSync(__filename) instanceof copy.Stats, typeof copy.realpath.native);
const { readFile } = fs;
fs.readFile = function (path, options, callback) {
  console.log('wrapped', readFile.name, readFile.length);
  return readFile.call(this, path, options, callback);
};
fs.readFile(__filename, null, (error, data) => console.log(error, data.length > 0));
