'use strict';
// What WebAssembly needs of its host: a loop that waits for a compile, and the streaming forms.

const { codedError, invalidArgType } = require('internal/errors');

const { expectChore } = binding('scope');

/** @param {unknown} source a Response, or a promise of one */
async function bytesOfResponse(source) {
  const response = /** @type {any} */ (await source);
  if (!(response instanceof require('internal/fetch/api').Response)) {
    throw invalidArgType('source', ['Response', 'Promise resolving to Response'], response);
  }
  /** @param {string} problem */
  const refusal = (problem) =>
    codedError(TypeError, 'ERR_WEBASSEMBLY_RESPONSE', `WebAssembly response ${problem}`);
  const type = response.headers.get('content-type');
  if (type !== 'application/wasm') throw refusal(`has unsupported MIME type '${type}'`);
  if (!response.ok) throw refusal(`has status code ${response.status}`);
  if (response.bodyUsed) throw refusal('body has already been used');
  return response.arrayBuffer();
}

/** @param {any} namespace the engine's own WebAssembly */
function complete(namespace) {
  for (const name of ['compile', 'instantiate']) {
    const begin = namespace[name];
    const streaming = `${name}Streaming`;
    /** @type {Record<string, AnyFunction>} */
    const forms = {
      [name](source, ...rest) {
        const result = begin(source, ...rest);
        expectChore(true);
        return result.finally(() => expectChore(false));
      },
      [streaming]: async (source, ...rest) => forms[name](await bytesOfResponse(source), ...rest),
    };
    Object.assign(namespace, forms);
  }
  return namespace;
}

module.exports = { complete };
