'use strict';
// Keeps rondo the `node` of a command's tree, where a package manager puts another Node in front.

const fs = require('fs');

const ELF_MAGIC = '\x7fELF';

/** @param {string} file */
function isBinary(file) {
  const fd = fs.openSync(file, 'r');
  try {
    const head = require('buffer').Buffer.alloc(ELF_MAGIC.length);
    fs.readSync(fd, head);
    return head.toString('latin1') === ELF_MAGIC;
  } finally {
    fs.closeSync(fd);
  }
}

/**
 * A script in a new folder is somebody's own wrapper or mock, and stays in front.
 * @param {string} folder @param {string[]} displaced the folders that are behind rondo's
 */
function holdsRival(folder, displaced) {
  const file = `${folder}/node`;
  if (!fs.existsSync(file)) return false;
  if (displaced.includes(folder) || folder.endsWith('/node_modules/.bin')) return true;
  try {
    return isBinary(file);
  } catch {
    return true;
  }
}

/** A PATH that lacks rondo's folder was made so on purpose. @param {string[]} pairs NAME=VALUE */
function keepNodeOnPath(pairs) {
  const link = binding('process').execPath();
  const own = link.slice(0, link.lastIndexOf('/'));
  const index = pairs.findIndex((pair) => pair.startsWith('PATH='));
  const folders = pairs[index]?.slice('PATH='.length).split(':') ?? [];
  const ownAt = folders.indexOf(own);
  const displaced = folders.slice(ownAt + 1);
  const rivalAt = folders.findIndex((folder, at) => at < ownAt && holdsRival(folder, displaced));
  if (rivalAt < 0) return;
  folders.splice(ownAt, 1);
  folders.splice(rivalAt, 0, own);
  pairs[index] = `PATH=${folders.join(':')}`;
}

module.exports = { keepNodeOnPath };
