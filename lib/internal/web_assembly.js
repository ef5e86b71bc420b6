'use strict';
// What WebAssembly needs of its host: a loop that waits for a compile, and the streaming forms.

const { codedError, invalidArgType } = require('internal/errors');
const { kCloneKind } = require('internal/web/interface');

const { expectChore } = binding('scope');

/** The engine cannot share a module, so a clone is compiled from the same arguments. @type {WeakMap<object, unknown[]>} */
const recipes = new WeakMap();

/** @param {any} source bytes that the engine has taken @param {unknown} options */
function recipeOf(source, options) {
  const { buffer = source, byteOffset = 0, byteLength } = source;
  return [new Uint8Array(buffer, byteOffset, byteLength).slice(), options];
}

/** @param {any} namespace */
function keepRecipes(namespace) {
  const { prototype } = namespace.Module;
  Object.defineProperty(prototype, kCloneKind, { value: 'WebAssembly.Module' });
  prototype.constructor = namespace.Module = new Proxy(namespace.Module, {
    construct(Module, args, Class) {
      const compiled = Reflect.construct(Module, args, Class);
      recipes.set(compiled, recipeOf(args[0], args[1]));
      return compiled;
    },
  });
}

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
  binding('worker').expectWasm();
  keepRecipes(namespace);
  for (const name of ['compile', 'instantiate']) {
    const begin = namespace[name];
    const streaming = `${name}Streaming`;
    /** @type {Record<string, AnyFunction>} */
    const forms = {
      [name](source, ...rest) {
        const result = begin(source, ...rest);
        expectChore(true);
        if (source?.byteLength > 0) {
          const recipe = recipeOf(source, rest[name === 'compile' ? 0 : 1]);
          result.then(
            (/** @type {any} */ made) => recipes.set(made.module ?? made, recipe),
            () => {},
          );
        }
        return result.finally(() => expectChore(false));
      },
      [streaming]: async (source, ...rest) => forms[name](await bytesOfResponse(source), ...rest),
    };
    Object.assign(namespace, forms);
  }
  return namespace;
}

module.exports = { complete, recipes };
