'use strict';

const process = require('process');
const { requireBuiltin } = require('internal/builtins');
const { defineInterface, kPermit, requirePermit } = require('internal/web/interface');

class Navigator {
  /** @type {readonly string[] | undefined} */
  #languages;

  /** @param {unknown} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
  }

  /** @returns {number} */
  get hardwareConcurrency() {
    return requireBuiltin('os').availableParallelism();
  }

  get language() {
    return this.languages[0];
  }

  get languages() {
    return (this.#languages ??= Object.freeze([new Intl.Collator().resolvedOptions().locale]));
  }

  /** Packages test this to learn whether Node's API is there. */
  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node)}`;
  }

  get locks() {
    return requireBuiltin('worker_threads').locks;
  }

  get platform() {
    return `Linux ${requireBuiltin('os').machine()}`;
  }
}

defineInterface(Navigator);

module.exports = { Navigator, navigator: new Navigator(kPermit) };
