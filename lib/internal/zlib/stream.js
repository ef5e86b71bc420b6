'use strict';
// What every compression stream shares. These are functions, as packages extend them with `call`.

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { nextTick } = require('internal/ticks');
const { Codec } = require('internal/zlib/codec');
const { constants, maxOutput } = require('internal/zlib/constants');
const {
  brotliSetup,
  flateSetup,
  levelOf,
  numberIn,
  strategyOf,
  zstdSetup,
} = require('internal/zlib/options');

const Transform = require('internal/stream/transform');

const NO_BYTES = Buffer.alloc(0);
const kFamily = Symbol('kFamily');
const kResume = Symbol('kResume');

/** A family's flush modes: `strength` lists them from the one that forces out least. */
const FLATE = { full: 3, finish: 4, strength: [0, 5, 1, 2, 3, 4] };
const BROTLI = { full: 1, finish: 2, strength: [0, 3, 1, 2] };
const ZSTD = { full: 1, finish: 2, strength: [0, 1, 2] };

/** A flush waits its turn among the writes as an empty chunk, whose place here is its mode. */
const FLUSH_MARKS = FLATE.strength.map(() => Buffer.from(new ArrayBuffer(0)));

/** @param {unknown} value @param {string} name @param {typeof FLATE} family @param {number} fallback */
const flushOf = (value, name, family, fallback) =>
  numberIn(value, name, 0, family.strength.length - 1, fallback);

/** @param {number} limit */
const tooLarge = (limit) =>
  codedError(
    RangeError,
    'ERR_BUFFER_TOO_LARGE',
    `Cannot create a Buffer larger than ${limit} bytes`,
  );

const trailingJunk = () =>
  codedError(
    TypeError,
    'ERR_TRAILING_JUNK_AFTER_STREAM_END',
    'Trailing junk found after the end of the compressed stream',
  );

/** @param {any} Class @param {any} Parent */
function extend(Class, Parent) {
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
  Object.setPrototypeOf(Class, Parent);
}

/**
 * @this {any}
 * @param {Record<string, any>} options @param {number} mode @param {typeof FLATE} family
 * @param {import('internal/zlib/options').Setup} setup
 */
function ZlibBase(options, mode, family, setup) {
  const { Z_MIN_CHUNK, Z_DEFAULT_CHUNK } = constants;
  const { chunkSize, flush, finishFlush, maxOutputLength } = options;
  Transform.call(this, {
    ...options,
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
  });
  this[kFamily] = family;
  this[kResume] = undefined;
  this.bytesWritten = 0;
  this._chunkSize = numberIn(
    chunkSize,
    'options.chunkSize',
    Z_MIN_CHUNK,
    Infinity,
    Z_DEFAULT_CHUNK,
  );
  this._defaultFlushFlag = flushOf(flush, 'options.flush', family, 0);
  this._finishFlushFlag = flushOf(finishFlush, 'options.finishFlush', family, family.finish);
  this._maxOutputLength = numberIn(
    maxOutputLength,
    'options.maxOutputLength',
    1,
    maxOutput,
    maxOutput,
  );
  this._rejectGarbageAfterEnd = options.rejectGarbageAfterEnd === true;
  this._info = options.info;
  this._outBuffer = Buffer.allocUnsafe(this._chunkSize);
  this._outOffset = 0;
  this._handle = new Codec(mode, setup);
  this._writeState = this._handle.left;
}
extend(ZlibBase, Transform);

/** Where the next pass writes: what earlier ones left of a chunk, or a new one. @param {any} stream */
function roomOf(stream) {
  if (stream._outOffset < stream._outBuffer.length)
    return stream._outBuffer.subarray(stream._outOffset);
  stream._outOffset = 0;
  return (stream._outBuffer = Buffer.allocUnsafe(stream._chunkSize));
}

/** Accounts for a pass over `input`. @param {any} stream @param {Uint8Array} input */
function harvest(stream, input) {
  const { 0: outLeft, 1: inLeft } = stream._writeState;
  const start = stream._outOffset;
  stream._outOffset = stream._outBuffer.length - outLeft;
  stream.bytesWritten += input.length - inLeft;
  const made = stream._outBuffer.subarray(start, stream._outOffset);
  return { made, rest: input.subarray(input.length - inLeft), hasMore: outLeft === 0 };
}

/** @param {any} stream @param {Uint8Array} input @param {number} flush @param {AnyFunction} done */
function processOnPool(stream, input, flush, done) {
  if (!stream._handle) return nextTick(done);
  stream._handle.pass(flush, input, roomOf(stream), (/** @type {Error=} */ error) => {
    if (stream.destroyed) return done();
    if (error) return stream.destroy(error);
    const { made, rest, hasMore } = harvest(stream, input);
    const isWanted = made.length === 0 || stream.push(made);
    if (stream.destroyed) return done();
    if (hasMore) {
      // A little input can expand without bound, so the reader sets the pace.
      const resume = () => processOnPool(stream, rest, flush, done);
      if (isWanted) resume();
      else stream[kResume] = resume;
      return;
    }
    if (rest.length > 0 && stream._rejectGarbageAfterEnd) return done(trailingJunk());
    if (rest.length > 0) stream.push(null);
    done();
  });
}

/** @param {any} stream @param {Uint8Array} input @param {number} flush */
function processHere(stream, input, flush) {
  const pieces = [];
  let size = 0;
  try {
    for (let hasMore = true, made; hasMore;) {
      stream._handle.passSync(flush, input, roomOf(stream));
      ({ made, rest: input, hasMore } = harvest(stream, input));
      if (made.length > 0) pieces.push(made);
      size += made.length;
      if (size > stream._maxOutputLength) throw tooLarge(stream._maxOutputLength);
    }
  } finally {
    closeCodec(stream);
  }
  if (input.length > 0 && stream._rejectGarbageAfterEnd) throw trailingJunk();
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, size);
}

/** @param {any} stream */
function closeCodec(stream) {
  stream._handle?.close();
  stream._handle = null;
}

/** @param {any} stream @returns {Codec} */
function codecOf(stream) {
  if (stream._handle) return stream._handle;
  throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const METHODS = {
  reset() {
    codecOf(this).reset();
  },

  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const mode = flushOf(kind, 'kind', this[kFamily], this[kFamily].full);
    if (!this.writableEnded) this.write(FLUSH_MARKS[mode], '', callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  close(callback) {
    if (callback) require('internal/stream/finished').finished(this, callback);
    this.destroy();
  },

  _destroy(error, callback) {
    closeCodec(this);
    callback(error);
  },

  _read(size) {
    const resume = this[kResume];
    this[kResume] = undefined;
    if (resume) resume();
    else Transform.prototype._read.call(this, size);
  },

  _transform(chunk, _encoding, done) {
    let flush = FLUSH_MARKS.indexOf(chunk);
    if (flush < 0) flush = this._defaultFlushFlag;
    const isLast = this.writableEnded && this.writableLength === chunk.byteLength;
    const { strength } = this[kFamily];
    if (isLast && strength.indexOf(this._finishFlushFlag) > strength.indexOf(flush)) {
      flush = this._finishFlushFlag;
    }
    processOnPool(this, chunk, flush, done);
  },

  // 'finish' does not wait for the last of the output, which `_flush` then makes.
  _final: (callback) => callback(),

  _flush(done) {
    this._transform(NO_BYTES, '', done);
  },

  _processChunk(chunk, flush, callback) {
    if (typeof callback !== 'function') return processHere(this, chunk, flush);
    return processOnPool(this, chunk, flush, callback);
  },
};
Object.assign(ZlibBase.prototype, METHODS);
Object.defineProperty(ZlibBase.prototype, '_closed', {
  configurable: true,
  enumerable: true,
  get() {
    return !this._handle;
  },
});

/** @this {any} @param {Record<string, any>} options @param {number} mode */
function Zlib(options, mode) {
  const setup = flateSetup(mode, options);
  Reflect.apply(ZlibBase, this, [options, mode, FLATE, setup]);
  this._level = setup.settings[1];
  this._strategy = setup.settings[3];
}
extend(Zlib, ZlibBase);

/** @this {any} @param {any} level @param {any} strategy @param {() => void} [callback] */
Zlib.prototype.params = function (level, strategy, callback) {
  level = levelOf(level, 'level', this._level);
  strategy = strategyOf(strategy, 'strategy', this._strategy);
  if (level === this._level && strategy === this._strategy) {
    if (callback) nextTick(callback);
    return;
  }
  this.flush(constants.Z_SYNC_FLUSH, () => {
    if (this.destroyed) return;
    codecOf(this).params(level, strategy);
    this._level = level;
    this._strategy = strategy;
    callback?.();
  });
};

/** @this {any} @param {Record<string, any>} options @param {number} mode */
function Brotli(options, mode) {
  Reflect.apply(ZlibBase, this, [options, mode, BROTLI, brotliSetup(options)]);
}
extend(Brotli, ZlibBase);

/** @this {any} @param {Record<string, any>} options @param {number} mode */
function Zstd(options, mode) {
  Reflect.apply(ZlibBase, this, [options, mode, ZSTD, zstdSetup(mode, options)]);
}
extend(Zstd, ZlibBase);

/** @param {string} name @param {number} mode @returns {any} */
function defineStreamClass(name, mode) {
  const Parent =
    mode < constants.BROTLI_DECODE ? Zlib : mode < constants.ZSTD_COMPRESS ? Brotli : Zstd;
  /** @this {unknown} @param {object} [options] @returns {any} */
  function Class(options) {
    if (!(this instanceof Class)) return Reflect.construct(Class, [options]);
    Reflect.apply(Parent, this, [options || {}, mode]);
  }
  extend(Class, Parent);
  return Object.defineProperty(Class, 'name', { value: name });
}

module.exports = { defineStreamClass, tooLarge };
