'use strict';
// The plan for fs.realpath, whose errors name the part of the path that is at fault.

const { dirname, resolve } = require('path');
const { shown } = require('internal/fs/plan');
const { getBuffer, decode, toOptions, toPath, wantsText } = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');

/** @param {string} path @param {string} [encoding] @returns {FsSteps} */
function* followLinks(path, encoding) {
  let end = 0;
  while (end < path.length) {
    const slash = path.indexOf('/', end + 1);
    end = slash < 0 ? path.length : slash;
    const part = path.slice(0, end);
    if (!(yield metadata.lstat(part)).isSymbolicLink()) continue;
    // This fails for a link that dangles or loops.
    const target = yield metadata.stat(part);
    path = resolve(dirname(part), yield metadata.readlink(part), `.${path.slice(end)}`);
    // A link in /proc to a pipe or socket names nothing that exists.
    end = target.isFIFO() || target.isSocket() ? path.length : 0;
  }
  return wantsText(encoding) ? path : decode(getBuffer().from(path), encoding);
}

/** @param {any} path @param {any} options */
function realpath(path, options) {
  const { encoding } = toOptions(options);
  const checked = toPath(path?.href || path instanceof Uint8Array ? path : String(path));
  return followLinks(resolve(shown(checked)), encoding);
}

module.exports = { realpath };
