'use strict';
// The loader's records, as node:vm makes them.

const { ModuleRecord, SourceRecord } = require('internal/esm/records');
const { defineLazy } = require('internal/lazy');
const { compileModule } = require('internal/source/pipeline');
const { serve } = require('internal/source/runtime');

class SyntheticRecord extends ModuleRecord {
  /** @type {Record<string, unknown>} */
  #values = Object.create(null);
  #getters;
  #run;

  /** @param {string} url @param {string[]} names @param {() => unknown} run */
  constructor(url, names, run) {
    super(url);
    this.#getters = new Map(names.map((name) => [name, () => this.#values[name]]));
    this.#run = run;
  }

  ownNames() {
    return this.#getters.keys();
  }

  /** @param {string} name */
  findExport(name) {
    return this.#getters.get(name);
  }

  /** @param {string} name @param {unknown} value */
  setExport(name, value) {
    if (!this.#getters.has(name))
      throw new ReferenceError(`Export '${name}' is not defined in module`);
    this.#values[name] = value;
  }

  execute() {
    this.#run();
  }
}

/**
 * @param {string} source
 * @param {string} url
 * @param {{ realm: typeof globalThis, lineOffset: number, columnOffset: number }} place
 * @param {import('internal/source/runtime').Importer} importer
 * @param {(meta: object) => void} initializeMeta
 */
function sourceRecord(source, url, place, importer, initializeMeta) {
  const { generator, shape } = compileModule(source, url, place);
  const host = serve(place.realm).addHost(url, importer);
  defineLazy(host.import, 'meta', () => {
    const meta = Object.create(null);
    initializeMeta(meta);
    return meta;
  });
  return new SourceRecord(url, shape, generator, host);
}

module.exports = { SyntheticRecord, sourceRecord };
