'use strict';
// A Blob over a file. It is read on each use, on the pool, and only while the file is unchanged.

const { Blob, backByFile } = require('internal/buffer/blob');
const { toFlags, toPath } = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');
const { Call, asIs, runAsPromise, runSync, thenClose } = require('internal/fs/plan');
const { validateObject, validateString } = require('internal/validate');

const READ_SIZE = 65536;

/** What differs once a file has changed. @param {{ size: bigint, mtimeNs: bigint }} stats */
const versionOf = ({ size, mtimeNs }) => `${size} ${mtimeNs}`;

function notReadable() {
  const { DOMException } = require('internal/web/dom_exception');
  return new DOMException('The blob could not be read', 'NotReadableError');
}

class FileRange {
  /** @param {FsPath} path @param {string} version @param {number} start @param {number} length */
  constructor(path, version, start, length) {
    this.path = path;
    this.version = version;
    this.start = start;
    this.length = length;
  }

  /** @param {number} from @param {number} to both within it */
  subarray(from, to) {
    return new FileRange(this.path, this.version, this.start + from, to - from);
  }

  /** @param {number} fd @param {Uint8Array} target @returns {FsSteps} */
  *#readOpen(fd, target) {
    for (let done = 0; done < this.length;) {
      const size = Math.min(READ_SIZE, this.length - done);
      const count = yield new Call('read', [fd, target, done, size, this.start + done], asIs);
      if (count === 0) throw notReadable();
      done += count;
    }
    if (versionOf(yield metadata.fstat(fd, { bigint: true })) !== this.version) throw notReadable();
  }

  /** @returns {FsSteps} */
  *#read() {
    const bytes = new Uint8Array(this.length);
    try {
      const fd = yield new Call('open', [this.path, toFlags('r'), 0], asIs);
      yield thenClose(fd, this.#readOpen(fd, bytes));
    } catch {
      throw notReadable();
    }
    return bytes;
  }

  /** The pool pins the result's buffer, so a program must get a copy. @returns {Promise<Uint8Array>} */
  read() {
    return runAsPromise(() => this.#read());
  }

  /** @returns {Uint8Array} */
  readSync() {
    return runSync(this.#read());
  }
}

/** @param {unknown} file @param {any} [options] */
function openAsBlobSync(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = toPath(file);
  const stats = runSync(metadata.stat(path, { bigint: true }));
  const blob = new Blob([], { type });
  backByFile(blob, new FileRange(path, versionOf(stats), 0, Number(stats.size)));
  return blob;
}

/** @param {unknown} file @param {any} [options] */
const openAsBlob = (file, options) => Promise.resolve(openAsBlobSync(file, options));

module.exports = { FileRange, openAsBlob, openAsBlobSync };
