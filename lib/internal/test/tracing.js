'use strict';
// Tells the `node.test` tracing channel of one test or suite.

const { AsyncResource } = /** @type {any} */ (require('async_hooks'));
const { heardTrace } = require('internal/diagnostics/tracing');

class TestTrace {
  #channels;
  #facts;
  /** Calls in the stores that the test began in. @type {(work: () => void) => void} */
  #inStores = (work) => work();

  /** @param {Record<string, any>} channels @param {object} facts */
  constructor(channels, facts) {
    this.#channels = channels;
    this.#facts = Object.assign(Object.create(null), facts);
  }

  /** @param {() => unknown} call the test's function */
  start(call) {
    return this.#channels.start.runStores(this.#facts, () => {
      this.#inStores = AsyncResource.bind(this.#inStores);
      return call();
    });
  }

  /** @param {CodedError | null} failure */
  end(failure) {
    this.#inStores(() => {
      if (failure && failure.failureType !== 'subtestsFailed') {
        const error = failure.failureType === 'testCodeFailure' ? failure.cause : failure;
        this.#channels.error.publish({ __proto__: null, ...this.#facts, error });
      }
      this.#channels.end.publish(this.#facts);
    });
  }
}

/** @param {{ name: string, nesting: number, filePath?: string, type: string }} test */
function traceOf({ name, nesting, filePath: file, type }) {
  const channels = heardTrace('node.test');
  return channels && new TestTrace(channels, { name, nesting, file, type });
}

module.exports = { traceOf };
