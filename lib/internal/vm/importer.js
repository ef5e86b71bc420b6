'use strict';
// From `importModuleDynamically` to what serves import().

const { isLoaded } = require('internal/builtins');
const { codedError, invalidArgType } = require('internal/errors');

const MAIN_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** @param {unknown} importer */
function validateImporter(importer) {
  if (importer !== undefined && importer !== MAIN_LOADER && typeof importer !== 'function')
    throw invalidArgType('options.importModuleDynamically', 'function', importer);
}

const notAModule = () =>
  codedError(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');

/** @param {any} found */
function namespaceOf(found) {
  if (require('util/types').isModuleNamespaceObject(found)) return found;
  if (!isLoaded('internal/vm/modules') || !require('internal/vm/modules').isModule(found))
    throw notAModule();
  if (found.status === 'errored') throw found.error;
  return found.namespace;
}

/**
 * @param {any} importer the option
 * @param {string} filename
 * @param {() => unknown} referrer what it is told has asked
 * @returns {import('internal/source/runtime').Importer}
 */
function importerOf(importer, filename, referrer) {
  const base = /^(\/|file:)/.test(filename) ? filename : '[vm]';
  if (importer === MAIN_LOADER) return require('internal/source/runtime').importerFor(base);
  return async (specifier, /** @type {any} */ options) => {
    if (importer === undefined) {
      const message = 'A dynamic import callback was not specified.';
      throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', message);
    }
    const attributes = { __proto__: null, ...options?.with };
    const found = await importer(`${specifier}`, referrer(), attributes, 'evaluation');
    // Without the flag a program has no modules to give, so any value will do.
    return binding('startup').flags['experimental-vm-modules'] ? namespaceOf(found) : found;
  };
}

module.exports = { MAIN_LOADER, importerOf, notAModule, validateImporter };
