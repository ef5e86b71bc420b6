'use strict';
// A stream's `_handle`. Packages such as minizlib and pngjs call `close` and `writeSync` on it.
// As in Node, each chunk of output is one request on the pool.

const { codedError } = require('internal/errors');
const { codes } = require('internal/zlib/constants');
const hooks = require('internal/record/hooks');

const native = binding('zlib');

/** @param {CodecPass} pass @returns {Error | undefined} */
function failureOf([, , message, errno = 0, code = codes[errno]]) {
  return message === undefined ? undefined : Object.assign(new Error(message), { errno, code });
}

class Codec {
  /** The room and the input that the last pass left. */
  left = new Uint32Array(2);
  #mode;
  #setup;
  #native;
  #cause;
  #isBusy = false;
  #hasNewLevel = false;

  /** @param {number} mode @param {import('internal/zlib/options').Setup} setup */
  constructor(mode, setup) {
    this.#mode = mode;
    this.#setup = setup;
    this.#native = this.#open();
    this.#cause = hooks.causes?.begin('ZLIB', this);
  }

  #open() {
    const codec = native.open(this.#mode, this.#setup.settings, this.#setup.dictionary);
    if (codec) return codec;
    const message = this.#setup.refusal ?? 'Initialization failed';
    throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', message);
  }

  /** A new level can be set during a pass, and so waits here for the next. */
  #ready() {
    const { 1: level, 3: strategy } = this.#setup.settings;
    if (this.#hasNewLevel) native.setLevel(this.#native, level, strategy);
    this.#hasNewLevel = false;
    return this.#native;
  }

  /** @param {CodecPass} pass */
  #record(pass) {
    this.left[0] = pass[0];
    this.left[1] = pass[1];
    return failureOf(pass);
  }

  /**
   * @param {number} flush @param {Uint8Array} input @param {Uint8Array} output
   * @param {(error?: Error) => void} callback
   */
  pass(flush, input, output, callback) {
    native.process(this.#ready(), flush, input, output, (pass) => {
      this.#isBusy = false;
      // Whoever wrote, a stream calls back in the context of its making.
      hooks.causes?.enter(this.#cause);
      callback(this.#record(pass));
    });
    this.#isBusy = true;
  }

  /** @param {number} flush @param {Uint8Array} input @param {Uint8Array} output */
  passSync(flush, input, output) {
    const error = this.#record(native.process(this.#ready(), flush, input, output));
    if (error) throw error;
  }

  /**
   * @param {number} flush
   * @param {Uint8Array} input @param {number} inStart @param {number} inSize
   * @param {Uint8Array} output @param {number} outStart @param {number} outSize
   */
  writeSync(flush, input, inStart, inSize, output, outStart, outSize) {
    const room = output.subarray(outStart, outStart + outSize);
    this.passSync(flush, input.subarray(inStart, inStart + inSize), room);
  }

  /** @param {number} level @param {number} strategy */
  params(level, strategy) {
    this.#hasNewLevel = true;
    this.#setup.settings[1] = level;
    this.#setup.settings[3] = strategy;
  }

  reset() {
    if (this.#isBusy) throw new Error('Cannot reset zlib stream while a write is in progress');
    const fresh = this.#open();
    native.close(this.#native);
    this.#native = fresh;
  }

  close() {
    hooks.causes?.end(this.#cause);
    native.close(this.#native);
  }
}

module.exports = { Codec };
