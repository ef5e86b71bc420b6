'use strict';
// What one scope holds by `using`, for the code that src/source/using_edits.c writes.

const { SuppressedError } = /** @type {any} */ (globalThis);

/** @typedef {{ value: unknown, method?: AnyFunction, isAsync: boolean }} Resource */

/** @param {any} value @param {symbol} key @returns {AnyFunction | undefined} */
function methodOf(value, key) {
  if (Object(value) !== value) {
    throw new TypeError('An object is expected with `using` declarations');
  }
  const method = value[key] ?? undefined;
  if (method === undefined || typeof method === 'function') return method;
  throw notDisposable(key);
}

/** @param {symbol} key */
const notDisposable = (key) => new TypeError(`${String(key)} is not a function`);

/** @param {unknown} value @returns {AnyFunction} */
function asyncMethodOf(value) {
  const own = methodOf(value, Symbol.asyncDispose);
  if (own !== undefined) return own;
  const method = methodOf(value, Symbol.dispose);
  if (method === undefined) throw notDisposable(Symbol.asyncDispose);
  return async () => void Reflect.apply(method, value, []);
}

class Resources {
  /** @type {Resource[]} */
  #held = [];
  /** @type {{ error: unknown } | undefined} */
  #failure;
  /** An `await using` of null still takes one await, unless another has been made. */
  #owesAwait = false;
  #hasAwaited = false;
  /** @type {unknown} */
  pending;

  /** @param {unknown} value */
  hold(value) {
    if (value == null) return this;
    const method = methodOf(value, Symbol.dispose);
    if (method === undefined) throw notDisposable(Symbol.dispose);
    this.#held.push({ value, method, isAsync: false });
    return this;
  }

  /** @param {unknown} value */
  holdAsync(value) {
    const method = value == null ? undefined : asyncMethodOf(value);
    this.#held.push({ value, method, isAsync: true });
    return this;
  }

  /** @param {unknown} error */
  fail(error) {
    const message = 'An error was suppressed during disposal';
    const earlier = this.#failure;
    this.#failure = { error: earlier ? new SuppressedError(error, earlier.error, message) : error };
  }

  /** Returns whether there is a result to await. @param {Resource} resource */
  #release({ value, method, isAsync }) {
    if (method === undefined) {
      this.#owesAwait = true;
      return false;
    }
    try {
      this.pending = Reflect.apply(method, value, []);
    } catch (error) {
      this.fail(error);
      return false;
    }
    this.#hasAwaited ||= isAsync;
    return isAsync;
  }

  /** True asks the caller to await `pending` and call again. Throws at the end if anything failed. */
  dispose() {
    for (;;) {
      if (this.#owesAwait && !this.#hasAwaited && !this.#held.at(-1)?.isAsync) {
        this.#owesAwait = false;
        this.pending = undefined;
        return true;
      }
      const resource = this.#held.pop();
      if (resource === undefined) break;
      if (this.#release(resource)) return true;
    }
    if (this.#failure) throw this.#failure.error;
    return false;
  }
}

module.exports = { Resources };
