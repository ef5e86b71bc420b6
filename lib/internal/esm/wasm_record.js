'use strict';
// A WebAssembly module, as `import` sees it. It gets the shape and the generator that the scanner
// gives an ES module, so it is linked and run like one.

const { SourceRecord } = require('internal/esm/records');
const { pathOf } = require('internal/esm/resolve');

/** @typedef {import('internal/source/module_shape').ModuleShape} ModuleShape */

/** By namespace, where a global is a plain value. Another instance must get the global itself.
 * @type {WeakMap<object, WebAssembly.Exports>} */
const instanceExports = new WeakMap();

let hasWarned = false;

function warnOnce() {
  if (hasWarned) return;
  hasWarned = true;
  const warning =
    'Importing WebAssembly module instances is an experimental feature and might change at any time';
  require('process').emitWarning(warning, 'ExperimentalWarning');
}

/** @param {WebAssembly.Bytes} bytes @param {string} url */
function compile(bytes, url) {
  try {
    return new WebAssembly.Module(bytes);
  } catch (error) {
    error.message = `${pathOf(url) ?? url}: ${error.message}`;
    throw error;
  }
}

/** @param {WebAssembly.Module} compiled @param {string} url */
function refuseReservedNames(compiled, url) {
  /** @param {string} role @param {string} name */
  const refuse = (role, name) => {
    if (!/^wasm(-js)?:/.test(name)) return;
    throw new WebAssembly.LinkError(`Invalid Wasm ${role} "${name}" in ${url}`);
  };
  for (const { module: specifier, name } of WebAssembly.Module.imports(compiled)) {
    if (specifier === 'wasm:js-string' || specifier === 'wasm:js/string-constants')
      throw require('internal/errors').notImplemented(specifier, `${url} imports it`);
    refuse('import', specifier);
    refuse('import name', name);
  }
  for (const { name } of WebAssembly.Module.exports(compiled)) refuse('export name', name);
}

/** @param {unknown} exported */
function valueOf(exported) {
  if (!(exported instanceof WebAssembly.Global)) return exported;
  try {
    return exported.value;
  } catch {
    // JavaScript has no value for a v128.
    return undefined;
  }
}

/** @param {string[]} specifiers @param {string[]} names @returns {ModuleShape} */
const shapeOf = (specifiers, names) => ({
  wrapper: [],
  isAsync: false,
  requests: specifiers.map((specifier) => ({ specifier, attributes: Object.create(null) })),
  imports: specifiers.map((as, request) => ({ as, request, name: null, at: 0 })),
  forwards: [],
  stars: [],
  locals: names.map((name, index) => [name, index]),
  writtenOffset: (at) => at,
});

/** @param {string} url @param {WebAssembly.Bytes} bytes */
function wasmRecord(url, bytes) {
  const compiled = compile(bytes, url);
  refuseReservedNames(compiled, url);
  const specifiers = [...new Set(WebAssembly.Module.imports(compiled).map((each) => each.module))];
  const names = WebAssembly.Module.exports(compiled).map(({ name }) => name);

  /** @param {object} _host @param {WebAssembly.Imports} namespaces
   * @param {(getters: (() => unknown)[]) => void} onExports */
  function* body(_host, namespaces, onExports) {
    /** @type {unknown[]} */
    let values = [];
    onExports(names.map((_, index) => () => values[index]));
    yield;
    warnOnce();
    /** @type {WebAssembly.Imports} */
    const imports = Object.create(null);
    for (const specifier of specifiers)
      imports[specifier] = instanceExports.get(namespaces[specifier]) ?? namespaces[specifier];
    const instance = new WebAssembly.Instance(compiled, imports);
    instanceExports.set(record.getNamespace(), instance.exports);
    values = names.map((name) => valueOf(instance.exports[name]));
  }

  const record = new SourceRecord(url, shapeOf(specifiers, names), body, {});
  record.sourceObject = compiled;
  return record;
}

module.exports = { wasmRecord };
