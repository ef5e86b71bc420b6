'use strict';
// The state of the process that file operations start from.

const native = binding('process');

/** @type {string | undefined} */
let knownDirectory;

/** @param {number} errno @param {string} syscall @param {string} [path] @param {string} [dest] */
const failure = (errno, syscall, path, dest) =>
  require('internal/system_errors').fileError(errno, syscall, path, dest);

function cwd() {
  if (knownDirectory !== undefined) return knownDirectory;
  const result = native.cwd();
  if (typeof result === 'string') return (knownDirectory = result);
  const error = failure(result, 'uv_cwd');
  if (error.code !== 'ENOENT') throw error;
  const message =
    'ENOENT: process.cwd failed with error no such file or directory, the current working ' +
    'directory was likely removed without changing the working directory, uv_cwd';
  throw Object.assign(new Error(message), error);
}

/** @param {string} directory */
function chdir(directory) {
  require('internal/validate').validateString(directory, 'directory');
  const status = native.chdir(directory);
  if (status < 0) {
    const current = native.cwd();
    throw failure(status, 'chdir', typeof current === 'string' ? current : '', directory);
  }
  knownDirectory = undefined;
}

/** @param {string | number} [mask] */
function umask(mask) {
  if (mask === undefined) return native.umask();
  if (typeof mask === 'string' && !/^[0-7]+$/.test(mask)) {
    const reason = 'must be a 32-bit unsigned integer or an octal string';
    throw require('internal/errors').invalidArgValue('mask', mask, reason);
  }
  const bits = typeof mask === 'string' ? Number.parseInt(mask, 8) : mask;
  require('internal/validate').validateUint32(bits, 'mask');
  return native.umask(bits);
}

module.exports = { cwd, chdir, umask };
