'use strict';
// TransformStream: a writable side whose sink, and a readable side whose source, is one transformer.

const { invalidArgValue } = require('internal/errors');
const { kPermit, markCloneKind, requirePermit } = require('internal/web/interface');
const {
  NOTHING,
  isObject,
  methodOf,
  objectFrom,
  optionsFrom,
  refusal,
  strategyFrom,
} = require('internal/web_streams/arguments');
const { expose, wrongThis } = require('internal/web_streams/exposure');
const { ReadableStream } = require('internal/web_streams/readable');
const { Outcome, attempt, follow, later } = require('internal/web_streams/timing');
const { ValueState } = require('internal/web_streams/value_state');
const { WritableStream } = require('internal/web_streams/writable');
const { WritableState } = require('internal/web_streams/writable_state');

/** @typedef {import('internal/web_streams/arguments').Strategy} Strategy */
/** @typedef {import('internal/web_streams/timing').Fail} Fail */
/**
 * @typedef {object} Transformer
 * @property {(chunk: unknown) => unknown} transform
 * @property {() => unknown} flush
 * @property {(reason: unknown) => unknown} [cancel]
 */

/** Joins the two sides. */
class Coupling {
  /** Whether writes wait for the readable side to want more. */
  isBlocked = true;
  /** Fulfils when `isBlocked` next changes. */
  #change = new Outcome();
  /** Gone once either side has ended. @type {Transformer | undefined} */
  #transformer;
  /** The first of close, abort and cancel, whose result the others share. @type {Promise<void> | undefined} */
  #finishing;

  /** @param {Strategy} inputStrategy @param {Strategy} outputStrategy */
  constructor(inputStrategy, outputStrategy) {
    this.input = new WritableState(inputStrategy);
    this.output = new ValueState(outputStrategy);
    this.writable = new WritableStream(this.input);
    this.readable = new ReadableStream(this.output);
  }

  /** @param {Transformer} transformer @param {() => unknown} start */
  begin(transformer, start) {
    this.#transformer = transformer;
    const started = Promise.withResolvers();
    this.input.begin(
      {
        write: (chunk, done, fail) => this.#write(chunk, done, fail),
        close: () => this.#close(),
        abort: (reason) => attempt(() => this.#abort(reason)),
      },
      () => started.promise,
    );
    this.output.begin(
      {
        pull: (done) => {
          this.#setBlocked(false);
          this.#change.promise.then(done);
        },
        cancel: (reason) => this.#cancel(reason),
      },
      () => started.promise,
    );
    started.resolve(start());
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { output } = this;
    if (!output.isOpen) throw refusal('Unable to enqueue');
    try {
      output.enqueue(chunk);
    } catch (error) {
      this.#failInput(error);
      throw output.error;
    }
    if (!this.isBlocked && !output.wantsMore) this.#setBlocked(true);
  }

  /** @param {unknown} error */
  fail(error) {
    this.output.fail(error);
    this.#failInput(error);
  }

  terminate() {
    this.output.close();
    this.#failInput(refusal('TransformStream has been terminated'));
  }

  /** @param {boolean} isBlocked */
  #setBlocked(isBlocked) {
    this.#change.settle();
    this.#change.renew();
    this.isBlocked = isBlocked;
  }

  /** @param {unknown} error */
  #failInput(error) {
    this.#transformer = undefined;
    this.input.fail(error);
    if (this.isBlocked) this.#setBlocked(false);
  }

  /** @param {unknown} chunk @param {() => void} done @param {Fail} fail */
  #write(chunk, done, fail) {
    const transform = () => {
      const transformer = this.#transformer;
      if (transformer === undefined) return void later(done);
      follow(
        () => transformer.transform(chunk),
        () => void later(done),
        (error) => {
          this.fail(error);
          later(() => fail(error));
        },
      );
    };
    if (!this.isBlocked) return transform();
    this.#change.promise.then(() => {
      if (this.input.status !== 'erroring') transform();
      else later(() => fail(this.input.error));
    });
  }

  /**
   * Makes the transformer's last call, and then ends the other side.
   * @param {(transformer: Transformer) => unknown} lastCall
   * @param {ValueState | WritableState} other
   * @param {() => void} endOther
   * @param {Fail} failOther
   */
  #finish(lastCall, other, endOther, failOther) {
    if (this.#finishing !== undefined) return this.#finishing;
    /** @type {PromiseWithResolvers<void>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#finishing = promise;
    const transformer = this.#transformer;
    this.#transformer = undefined;
    attempt(() => transformer && lastCall(transformer)).then(
      () => {
        if (other.status === 'errored') return reject(other.error);
        endOther();
        resolve();
      },
      (error) => {
        failOther(error);
        reject(error);
      },
    );
    return promise;
  }

  #close() {
    const { output } = this;
    const end = () => output.close();
    return this.#finish((last) => last.flush(), output, end, output.fail);
  }

  /** @param {unknown} reason */
  #abort(reason) {
    const { output } = this;
    const end = () => output.fail(reason);
    return this.#finish((last) => last.cancel?.(reason), output, end, output.fail);
  }

  /** @param {unknown} reason */
  #cancel(reason) {
    const fail = (/** @type {unknown} */ error) => this.#failInput(error);
    const end = () => fail(reason);
    return this.#finish((last) => last.cancel?.(reason), this.input, end, fail);
  }
}

/** @type {(stream: unknown) => Coupling} */
let own;
/** @type {(controller: unknown) => TransformStream} */
let controlledBy;

class TransformStream {
  #coupling;

  /** @param {unknown} transformer @param {unknown} writableStrategy @param {unknown} readableStrategy */
  constructor(transformer = NOTHING, writableStrategy = NOTHING, readableStrategy = NOTHING) {
    const given = objectFrom(transformer, 'transformer');
    const inputOptions = optionsFrom(writableStrategy, 'writableStrategy');
    const outputOptions = optionsFrom(readableStrategy, 'readableStrategy');
    for (const key of ['readableType', 'writableType']) {
      const type = given[key];
      if (type !== undefined)
        throw invalidArgValue(`transformer.${key}`, type, undefined, RangeError);
    }
    const coupling = new Coupling(strategyFrom(inputOptions, 1), strategyFrom(outputOptions, 0));
    this.#coupling = coupling;
    const [cancel, flush, start, transform] = ['cancel', 'flush', 'start', 'transform'].map((key) =>
      methodOf(given, 'transformer', key),
    );
    const controller = new TransformStreamDefaultController(kPermit, this);
    coupling.begin(
      {
        transform: (chunk) => (transform ? transform(chunk, controller) : coupling.enqueue(chunk)),
        flush: () => flush?.(controller),
        cancel,
      },
      () => start?.(controller),
    );
  }

  static {
    own = (self) =>
      isObject(self) && #coupling in self ? self.#coupling : wrongThis('TransformStream');
  }

  get readable() {
    return own(this).readable;
  }

  get writable() {
    return own(this).writable;
  }
}

class TransformStreamDefaultController {
  #stream;

  /** @param {[permit: symbol, stream: TransformStream]} args */
  constructor(...args) {
    requirePermit(args[0]);
    this.#stream = args[1];
  }

  static {
    controlledBy = (self) =>
      isObject(self) && #stream in self
        ? self.#stream
        : wrongThis('TransformStreamDefaultController');
  }

  get desiredSize() {
    return own(controlledBy(this)).output.desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk = undefined) {
    own(controlledBy(this)).enqueue(chunk);
  }

  /** @param {unknown} reason */
  error(reason = undefined) {
    own(controlledBy(this)).fail(reason);
  }

  terminate() {
    own(controlledBy(this)).terminate();
  }
}

expose(TransformStream, (self) => {
  const { readable, writable, isBlocked } = own(self);
  return { readable, writable, backpressure: isBlocked };
});
expose(TransformStreamDefaultController, (self) => ({ stream: controlledBy(self) }));
markCloneKind(TransformStream);

/** One whose work is done elsewhere. @param {{ readable: object, writable: object }} sides */
function transformOf(sides) {
  const stream = new TransformStream();
  Object.assign(own(stream), sides);
  return stream;
}

module.exports = { TransformStream, TransformStreamDefaultController, transformOf };
