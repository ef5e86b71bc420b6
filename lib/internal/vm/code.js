'use strict';
// A text given to node:vm, checked and ready to run in any context.

const { prepareScript } = require('internal/source/pipeline');
const { scripts } = require('internal/source/scripts');
const { validateInt32, validateString } = require('internal/validate');
const native = binding('contexts');

/** @typedef {InstanceType<typeof import('internal/vm/context').Context>} Context */

const MAIN_LOADER = Symbol('vm_dynamic_import_main_context_default');

const errors = () => require('internal/errors');

let hostCount = 0;

/** @param {any} importer @param {string} filename @param {() => unknown} referrer */
function importerOf(importer, filename, referrer) {
  const base = /^(\/|file:)/.test(filename) ? filename : '[vm]';
  if (importer === MAIN_LOADER) return require('internal/source/runtime').importerFor(base);
  /** @param {unknown} specifier @param {any} options */
  const ask = async (specifier, options) => {
    if (importer === undefined) {
      const message = 'A dynamic import callback was not specified.';
      throw errors().codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', message);
    }
    return importer(
      `${specifier}`,
      referrer(),
      { __proto__: null, ...options?.with },
      'evaluation',
    );
  };
  return ask;
}

class Code {
  #name;
  #text;
  #record;
  /** Of edited text. @type {{ key: string, importer: import('internal/source/runtime').Importer } | undefined} */
  #host;
  /** @type {import('internal/vm/declarations').Declarations | undefined} */
  #declarations;

  /**
   * @param {string} source
   * @param {Record<string, any>} options
   * @param {() => unknown} referrer what `importModuleDynamically` is told has asked
   * @param {string[]} [wrapper] makes a function of it
   */
  constructor(source, options, referrer, wrapper) {
    const {
      filename,
      lineOffset = 0,
      columnOffset = 0,
      importModuleDynamically: importer,
    } = options;
    validateString(filename, 'options.filename');
    validateInt32(lineOffset, 'options.lineOffset');
    validateInt32(columnOffset, 'options.columnOffset');
    if (importer !== undefined && importer !== MAIN_LOADER && typeof importer !== 'function') {
      throw errors().invalidArgType('options.importModuleDynamically', 'function', importer);
    }
    this.#name = filename || '<anonymous>';
    const hostKey = `vm:${hostCount++}`;
    const { text, isEdited } = prepareScript(source, this.#name, { wrapper, lineOffset, hostKey });
    this.#text = text;
    this.#record = { source, ...scripts.get(this.#name), lineOffset, columnOffset };
    if (wrapper) this.#declarations = { variables: [], functions: [] };
    if (isEdited) this.#host = { key: hostKey, importer: importerOf(importer, filename, referrer) };
  }

  /** @param {Context | undefined} context @param {(work: () => unknown) => unknown} [limit] @returns {any} */
  run(context, limit = (work) => work()) {
    // Many scripts may have one name. Stacks are read by the last to have run.
    scripts.set(this.#name, this.#record);
    require('internal/call_site').forgetFrames();
    const firstLine = 1 + Math.max(0, this.#record.lineOffset);
    const global = context?.global ?? globalThis;
    if (this.#host) {
      const runtime = require('internal/source/runtime').serve(global);
      if (this.#text.includes(this.#host.key)) runtime.addHost(this.#host.key, this.#host.importer);
    }
    if (context !== undefined && context.sandbox !== global) {
      this.#declarations ??= require('internal/vm/declarations').declarationsOf(this.#text);
      context.declare(this.#declarations);
    }
    return limit(() => native.evaluate(global, this.#text, this.#name, firstLine));
  }
}

module.exports = { Code, MAIN_LOADER };
