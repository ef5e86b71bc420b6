'use strict';
// Work on the pool as a promise, which settles in the request's own callback.

const { failure } = require('internal/crypto/subtle/errors');

/**
 * @template T
 * @param {(done: (error: unknown, result?: any) => void) => void} start
 * @param {(result: any) => T} present
 * @returns {Promise<T>}
 */
function onPool(start, present) {
  return new Promise((resolve, reject) => {
    try {
      start((error, result) => {
        if (error) return reject(failure(error));
        try {
          return resolve(present(result));
        } catch (thrown) {
          return reject(thrown);
        }
      });
    } catch (error) {
      reject(failure(error));
    }
  });
}

/** For a native, whose callback gets bytes or an error.
 * @param {(error: unknown, result?: ArrayBuffer) => void} done
 * @returns {(result: ArrayBuffer | Error) => void} */
const fromNative = (done) => (result) => ('message' in result ? done(result) : done(null, result));

/** A copy that shares nothing with Buffer's pool. @param {Uint8Array} bytes */
const toArrayBuffer = (bytes) => new Uint8Array(bytes).buffer;

/** @template T @param {T} value */
const unchanged = (value) => value;

module.exports = { fromNative, onPool, toArrayBuffer, unchanged };
