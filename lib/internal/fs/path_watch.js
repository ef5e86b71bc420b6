'use strict';

const { Handle } = require('internal/handle');
const { decode, wantsText } = require('internal/fs/arguments');
const { shown } = require('internal/fs/plan');

const native = binding('fs_watch');

/** As in include/rondo/file_watcher.h. */
const EVENTS = { RENAMED: 1, CHANGED: 2, FOLDER: 4, SELF: 8, OVERFLOW: 16 };
const ENOSPC = -28;

/** @param {number} errno @param {FsPath} path */
function watchError(errno, path) {
  const error = require('internal/system_errors').fileError(errno, 'watch', shown(path));
  if (errno === ENOSPC) {
    const reason = 'System limit for number of file watchers reached';
    error.message = `ENOSPC: ${reason}, watch '${shown(path)}'`;
  }
  return Object.assign(error, { filename: shown(path) });
}

/** The changes to one file, or to one folder and its own entries. */
class PathWatch extends Handle {
  /**
   * @param {FsPath} path
   * @param {string | undefined} encoding
   * @param {(events: number, name: any) => void} onChange
   * @param {(error: Error) => void} onError
   */
  constructor(path, encoding, onChange, onError) {
    super();
    /** @param {number} events @param {any} name */
    this.onEvent = (events, name) =>
      events < 0 ? onError(watchError(events, path)) : onChange(events, decode(name, encoding));
    this.box = native.createWatcher(this);
    const status = native.startWatcher(this.box, path, wantsText(encoding));
    if (status === 0) return;
    this.close();
    throw watchError(status, path);
  }
}

module.exports = { EVENTS, PathWatch };
