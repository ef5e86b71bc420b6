'use strict';
// A text given to node:vm, checked and ready to run in any context.

const { prepareScript, serveTool } = require('internal/source/pipeline');
const { engineNameOf } = require('internal/source/scripts');
const { validateInt32, validateString } = require('internal/validate');
const { importerOf, validateImporter } = require('internal/vm/importer');
const native = binding('contexts');

/** @typedef {InstanceType<typeof import('internal/vm/context').Context>} Context */

let hostCount = 0;

class Code {
  #name;
  #text;
  #script;
  /** Of edited text. @type {string | undefined} */
  #hostKey;
  /** @type {(context?: Context) => import('internal/source/runtime').Importer} */
  #importerIn;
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
    validateImporter(importer);
    this.#name = filename || '<anonymous>';
    const hostKey = `vm:${hostCount++}`;
    // An extension of the scope may claim any name, the probes' too.
    const isProbed = !options.contextExtensions?.length;
    const settings = { wrapper, lineOffset, columnOffset, hostKey, isProbed };
    const { script, text, isEdited } = prepareScript(source, this.#name, settings);
    this.#text = text;
    this.#script = script;
    if (wrapper) this.#declarations = { variables: [], functions: [] };
    if (isEdited) this.#hostKey = hostKey;
    this.#importerIn = (context) =>
      (importer === undefined && context?.importer) || importerOf(importer, filename, referrer);
  }

  /** @param {Context | undefined} context @param {(work: () => unknown) => unknown} [limit] @returns {any} */
  run(context, limit = (work) => work()) {
    const engineName = engineNameOf(this.#script);
    const firstLine = 1 + Math.max(0, this.#script.lineOffset ?? 0);
    const global = context?.global ?? globalThis;
    serveTool(global);
    if (this.#hostKey) {
      const runtime = require('internal/source/runtime').serve(global);
      if (this.#text.includes(this.#hostKey))
        runtime.addHost(this.#hostKey, this.#importerIn(context));
    }
    if (context === undefined && this.#text.includes('eval'))
      require('internal/source/runtime').$rondo$.addScriptHost(
        this.#name,
        this.#importerIn(context),
      );
    const work = () => native.evaluate(global, this.#text, engineName, firstLine);
    if (context === undefined) return limit(work);
    // What the Function constructor makes goes by the name of its caller's file.
    context.runtime.addHost(this.#name, this.#importerIn(context));
    if (context.sandbox !== global) {
      this.#declarations ??= require('internal/vm/declarations').declarationsOf(this.#text);
      context.declare(this.#declarations);
    }
    return context.run(work, limit);
  }
}

module.exports = { Code };
