'use strict';

const { Blob } = require('internal/buffer/blob');
const { toPath } = require('internal/fs/arguments');
const { runSync } = require('internal/fs/plan');
const { readFile } = require('internal/fs/whole_files');
const { codedError } = require('internal/errors');
const { validateObject, validateString } = require('internal/validate');

/** A Blob holds its bytes, so the file is read now. @param {unknown} file @param {any} [options] */
function openAsBlob(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = toPath(file);
  try {
    return Promise.resolve(new Blob([runSync(readFile.call('sync', path))], { type }));
  } catch (cause) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob', { cause });
  }
}

module.exports = { openAsBlob };
