'use strict';
// What rewritten code calls in place of syntax that the engine cannot run.

const { HOST, mayImport } = require('internal/rewrite/host_name');

/** @param {unknown} value */
const unbound = (value) => value;

/** Code that cannot be parsed is left for the engine to refuse. @param {unknown} code */
function rewriteCode(code) {
  if (typeof code !== 'string' || !mayImport(code)) return code;
  try {
    return require('internal/rewrite/rewrite').rewrite(code, 'commonjs').text ?? code;
  } catch {
    return code;
  }
}

/** @param {string} referrer a URL, or the name of a file @param {() => object} [makeMeta] */
function hostFor(referrer, makeMeta) {
  /** @param {unknown} specifier @param {unknown} options */
  const dynamicImport = (specifier, options) =>
    require('internal/esm/loader').dynamicImport(specifier, referrer, options);
  if (makeMeta) require('internal/lazy').defineLazy(dynamicImport, 'meta', makeMeta);
  return {
    import: dynamicImport,
    unbound,
    resources: () => new (require('internal/resources').Resources)(),
    rewrite: rewriteCode,
    eval: (/** @type {any} */ code) => (0, eval)(/** @type {any} */ (rewriteCode(code))),
  };
}

/** Wraps a constructor of functions, so that their bodies are rewritten. @param {Function} example */
function interceptConstructorOf(example) {
  const prototype = Object.getPrototypeOf(example);
  const Original = prototype.constructor;
  /** @param {unknown[]} args */
  const rewriteBody = (args) =>
    args.map((arg, i) => (i === args.length - 1 ? rewriteFunctionBody(arg) : arg));
  const Wrapped = new Proxy(Original, {
    apply: (_, __, args) => Original(...rewriteBody(args)),
    construct: (_, args, target) => Reflect.construct(Original, rewriteBody(args), target),
  });
  Object.defineProperty(prototype, 'constructor', { __proto__: null, value: Wrapped });
  return Wrapped;
}

/** @param {unknown} body */
function rewriteFunctionBody(body) {
  if (typeof body !== 'string') return body;
  const head = '(async function(){';
  return String(rewriteCode(`${head}${body}\n})`)).slice(head.length, -'\n})'.length);
}

let hasGlobalHost = false;

/**
 * Code in the global scope finds its host there. This is put off until a file has import() in a
 * string, so that other programs keep the engine's own Function.
 * @param {ReturnType<typeof hostFor>} host
 */
function serveGlobalCode(host) {
  Object.defineProperty(globalThis, HOST, { __proto__: null, value: host, configurable: true });
  if (hasGlobalHost) return;
  hasGlobalHost = true;
  globalThis.Function = interceptConstructorOf(() => {});
  interceptConstructorOf(async () => {});
}

module.exports = { hostFor, serveGlobalCode };
