'use strict';
// process.dlopen, and what src/napi/node/ needs of JavaScript.

const { RawBuffer } = require('internal/buffer/bytes');
const hooks = require('internal/record/hooks');
const process = require('process');

const native = binding('addons');
const { flags } = binding('startup');

const errors = () => require('internal/errors');

/** @typedef {import('internal/context/causes').Cause} Cause */
/** @typedef {typeof import('internal/context/causes').ROOT} Context */

/** By the start of a symbol, or of the name within a C++ one. @type {[RegExp, string][]} */
const FOREIGN_APIS = [
  [/^_Z[A-Z]*(2v8|5cppgc)/, "V8's API"],
  [/^(_Z[A-Z]*4node|node_module_register)/, "Node's C++ API"],
  [/^uv_/, "libuv's API"],
];

/** @param {string} message */
const failure = (message) => Object.assign(new Error(message), { code: 'ERR_DLOPEN_FAILED' });

/** @param {string} complaint the dynamic loader's */
function explain(complaint) {
  const [, file, symbol] = /^(.*): undefined symbol: (\w+)/s.exec(complaint) ?? [];
  const api = symbol && FOREIGN_APIS.find(([pattern]) => pattern.test(symbol))?.[1];
  if (!api) return complaint;
  return `${file} is built on ${api} (it needs ${symbol}), and rondo loads only addons that keep to Node-API`;
}

/** @type {Record<string, (detail: string) => string>} */
const REFUSALS = {
  unopened: explain,
  noEntry: () => 'Module has no declared entry point.',
  unregistered: (file) => `Module did not self-register: '${file}'.`,
};

const helpers = {
  /** @param {string} reason @param {string} detail */
  refuse(reason, detail) {
    throw failure(REFUSALS[reason](detail));
  },

  /** @param {string} file @param {number} version */
  refuseVersion(file, version) {
    const { napi } = process.versions;
    throw failure(`${file} requires Node-API version ${version}, but rondo has version ${napi}`);
  },

  refuseLoop() {
    throw errors().notImplemented('napi_get_uv_event_loop', "its loop is not libuv's");
  },

  /** @param {ArrayBuffer} memory @param {number} offset @param {number} size */
  bufferOver: (memory, offset, size) => new RawBuffer(memory, offset, size),

  /** @param {Cause} cause */
  enter(cause) {
    const { causes } = hooks;
    if (causes === undefined) return undefined;
    const outer = causes.context();
    causes.enter(cause);
    return { cause, outer };
  },

  /** @param {{ cause: Cause, outer: Context }} entered */
  leave: ({ cause, outer }) => hooks.causes?.exit(cause, outer),

  /** Whether an older addon's exception in a thread-safe function is dropped, as Node drops it. */
  excuseException() {
    if (flags['force-node-api-uncaught-exceptions-policy']) return false;
    process.emitWarning(
      "An exception in an addon's callback was dropped. " +
        'With --force-node-api-uncaught-exceptions-policy it is an uncaught exception.',
      'DeprecationWarning',
      'DEP0168',
    );
    return true;
  },
};

native.setUp(helpers);

/** @param {[module: { exports: unknown }, filename: string, mode?: number]} args */
function dlopen(...args) {
  const { codedError, invalidArgType } = errors();
  if (flags['no-addons']) {
    const message = 'Cannot load native addon because loading addons is disabled.';
    throw codedError(Error, 'ERR_DLOPEN_DISABLED', message);
  }
  if (args.length < 2) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'process.dlopen needs at least 2 arguments');
  }
  const [loading, filename, mode = 0] = args;
  if (loading?.exports == null) throw invalidArgType('module.exports', 'Object', loading?.exports);
  const path = `${filename}`;
  const url = require('internal/file_url').pathToHref(require('path').resolve(path));
  const exports = Object(loading.exports);
  const result = native.load(path, mode | 0, url, exports);
  if (result !== exports) loading.exports = result;
}

module.exports = { dlopen };
