'use strict';

const { Blob } = require('internal/buffer/blob');
const { toPath } = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');
const { runSync } = require('internal/fs/plan');
const { readFile } = require('internal/fs/whole_files');
const { validateObject, validateString } = require('internal/validate');

/** A Blob holds its bytes, so the file is read now. @param {unknown} file @param {any} [options] */
function openAsBlobSync(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = toPath(file);
  // Node's error for a missing file is that of stat.
  runSync(metadata.stat(path));
  return new Blob([runSync(readFile.call('sync', path))], { type });
}

/** @param {unknown} file @param {any} [options] */
const openAsBlob = (file, options) => Promise.resolve(openAsBlobSync(file, options));

module.exports = { openAsBlob, openAsBlobSync };
