'use strict';
// A text given to node:vm, checked and ready to run in any context.

const { prepareScript, scripts } = require('internal/modules/compile');
const { validateInt32, validateString } = require('internal/validate');
const native = binding('contexts');

/** @typedef {InstanceType<typeof import('internal/vm/context').Context>} Context */

const MAIN_LOADER = Symbol('vm_dynamic_import_main_context_default');

const errors = () => require('internal/errors');

let hostCount = 0;

/** @param {any} importer @param {string} filename @param {() => unknown} referrer */
function makeHost(importer, filename, referrer) {
  const base = /^(\/|file:)/.test(filename) ? filename : '[vm]';
  const host = require('internal/esm/host').hostFor(base);
  if (importer === MAIN_LOADER) return host;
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
  return { ...host, import: ask };
}

class Code {
  #name;
  #text;
  #record;
  /** @type {{ name: string, value: object } | undefined} */
  #host;
  /** @type {import('internal/vm/context').Declarations | undefined} */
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
    const { text, rewrite } = prepareScript(source, this.#name, wrapper, lineOffset);
    this.#text = text;
    this.#record = { source, start: 0, ...scripts.get(this.#name), lineOffset, columnOffset };
    if (wrapper) this.#declarations = { variables: [], functions: [] };
    if (rewrite?.text !== undefined) this.#takeHost(makeHost(importer, filename, referrer));
  }

  /** Scripts share the global scope, so each gets a name of its own, of the same length. @param {object} value */
  #takeHost(value) {
    const { HOST } = require('internal/rewrite/host_name');
    const name = `$${(hostCount++).toString(36).padStart(HOST.length - 2, '_')}$`;
    this.#text = this.#text.replaceAll(`${HOST}.`, () => `${name}.`);
    this.#host = { name, value };
  }

  /** @param {Context | undefined} context @param {(work: () => unknown) => unknown} [limit] @returns {any} */
  run(context, limit = (work) => work()) {
    // Many scripts may have one name. Stacks are read by the last to have run.
    scripts.set(this.#name, this.#record);
    require('internal/call_site').forgetFrames();
    const host = this.#host;
    if (host && context) context.hide(host.name, host.value);
    else if (host)
      Object.defineProperty(globalThis, host.name, { __proto__: null, value: host.value });

    const firstLine = 1 + Math.max(0, this.#record.lineOffset);
    const global = context?.global ?? globalThis;
    const work = () => limit(() => native.evaluate(global, this.#text, this.#name, firstLine));
    if (context === undefined || context.sandbox === global) return work();
    this.#declarations ??= require('internal/vm/context').declarationsOf(this.#text);
    return context.run(work, this.#declarations);
  }
}

module.exports = { Code, MAIN_LOADER };
