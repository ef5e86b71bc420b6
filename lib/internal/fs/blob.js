'use strict';

const { Blob, tieBlob } = require('internal/buffer/blob');
const { toPath } = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');
const { runSync } = require('internal/fs/plan');
const { readFile } = require('internal/fs/whole_files');
const { validateObject, validateString } = require('internal/validate');

/** What differs once a file has changed. @param {FsPath} path */
function versionOf(path) {
  const { size, mtimeNs } = runSync(metadata.stat(path, { bigint: true }));
  return `${size} ${mtimeNs}`;
}

/** A Blob holds its bytes, so the file is read now, and looked at on each use. @param {unknown} file @param {any} [options] */
function openAsBlobSync(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = toPath(file);
  const version = versionOf(path);
  const blob = new Blob([runSync(readFile.call('sync', path))], { type });
  tieBlob(blob, () => {
    try {
      return versionOf(path) === version;
    } catch {
      return false;
    }
  });
  return blob;
}

/** @param {unknown} file @param {any} [options] */
const openAsBlob = (file, options) => Promise.resolve(openAsBlobSync(file, options));

module.exports = { openAsBlob, openAsBlobSync };
