const { findPackageJSON } = require('node:module');
const { relative } = require('node:path');
const { pathToFileURL } = require('node:url');

for (const args of [
  ['./fixtures/esm.mjs', __filename],
  ['./fixtures/branches', pathToFileURL(__filename)],
  ['..', `${__dirname}/fixtures/branches/ask.cjs`],
  ['.', `${pathToFileURL(__dirname)}/fixtures/branches/ask.cjs`],
  [pathToFileURL(`${__dirname}/fixtures/branches/mine.cjs`)],
  ['acorn/any/path', __filename],
  ['./absent', __filename],
  ['absent-package', __filename],
  ['.'],
  ['.', 1],
  [],
]) {
  try {
    console.log(relative(__dirname, findPackageJSON(...args)));
  } catch (error) {
    console.log(error.code);
  }
}
