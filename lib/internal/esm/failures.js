'use strict';
// The errors of importing a module.

const { codedError } = require('internal/errors');
const { scripts } = require('internal/source/scripts');
const { syntaxErrorAt } = require('internal/source/syntax_error');

/**
 * @param {InstanceType<typeof import('internal/esm/records').SourceRecord>} record
 * @param {import('internal/source/module_shape').Link} link
 * @param {boolean} isAmbiguous
 */
function missingExport(record, { request, name, at }, isAmbiguous) {
  const { specifier } = record.shape.requests[request];
  const from = record.dependencies[request];
  let message = `The requested module '${specifier}' does not provide an export named '${name}'`;
  if (isAmbiguous) {
    message = `The requested module '${specifier}' contains conflicting star exports for name '${name}'`;
  } else if (from.exportNames().includes('module.exports') && !('shape' in from)) {
    message = `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, whose exports cannot all be found before it runs. Import its default export, and take '${name}' from that.`;
  }
  const before = scripts
    .get(record.url)
    ?.source.slice(0, record.shape.writtenOffset(at))
    .split(/\r\n|[\n\r\u2028\u2029]/) ?? [''];
  return syntaxErrorAt(message, record.url, before.length, before[before.length - 1].length);
}

/** @param {string} url @param {Record<string, unknown>} attributes @param {boolean} isJson */
function wrongAttributes(url, attributes, isJson) {
  const [key, value] = Object.entries(attributes).find(([name]) => name !== 'type') ?? [
    'type',
    attributes.type,
  ];
  if (value === undefined && isJson) {
    const message = `Module "${url}" needs an import attribute of "type: json"`;
    return codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  if (key === 'type' && value === 'json') {
    const message = `Module "${url}" is not of type "json"`;
    return codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', message);
  }
  const message = `Import attribute "${key}" with value "${value}" is not supported in ${url}`;
  return codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
}

/** @param {string} path */
function unknownExtension(path) {
  const ending = path.slice(path.lastIndexOf('.'));
  const message = `Unknown file extension "${ending}" for ${path}`;
  return codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
}

/** @param {string} url */
function unknownScheme(url) {
  const message = `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${url.slice(0, url.indexOf(':') + 1)}'`;
  return codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

/** @param {string} type @param {string} url */
const unknownFormat = (type, url) =>
  codedError(
    RangeError,
    'ERR_UNKNOWN_MODULE_FORMAT',
    `Unknown module format: ${type} for URL ${url}`,
  );

/** @param {string} url */
function noSourcePhase(url) {
  const message = `Source phase import object is not defined for module '${url}'`;
  return codedError(SyntaxError, 'ERR_SOURCE_PHASE_NOT_DEFINED', message);
}

/** @param {string} filename */
function requiresAsync(filename) {
  const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead.\n  Requiring ${filename}`;
  return codedError(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
}

/** @type {Record<string, string>} */
const IN_MODULES = {
  require: 'replace require() with import',
  module: 'use export instead of module.exports/exports',
  exports: 'use export instead of module.exports/exports',
  __filename: 'use import.meta.filename instead',
  __dirname: 'use import.meta.dirname instead',
};
const COMMONJS_NAME = /^(require|module|exports|__filename|__dirname) is not defined$/;

/**
 * Says why a module lacks one of CommonJS's variables. Tools look for these words to choose a loader.
 * @param {any} error @param {string} url of the module that was asked for @param {boolean} awaits
 */
function explainCommonJsName(error, url, awaits) {
  const name = error instanceof ReferenceError && COMMONJS_NAME.exec(error.message)?.[1];
  if (!name) return;
  if (awaits) {
    const message = `Cannot determine intended module format because both '${name}' and top-level await are present. If the code is intended to be CommonJS, wrap await in an async function. If the code is intended to be an ES module, ${IN_MODULES[name]}.`;
    Reflect.set(error, 'message', message);
    Reflect.set(error, 'code', 'ERR_AMBIGUOUS_MODULE_SYNTAX');
    return;
  }
  let message = `${error.message} in ES module scope`;
  if (name === 'require') message += ', you can use import instead';
  if (url.startsWith('file:') && /\.js($|[?#])/.test(url)) {
    const path = require('internal/file_url').hrefToPath(url);
    const owner = require('internal/modules/package_json').packageOf(path);
    if (owner?.type === 'module')
      message += `\nThis file is being treated as an ES module because it has a '.js' file extension and '${owner.file}' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
  }
  Reflect.set(error, 'message', message);
}

module.exports = {
  explainCommonJsName,
  missingExport,
  noSourcePhase,
  requiresAsync,
  unknownExtension,
  unknownFormat,
  unknownScheme,
  wrongAttributes,
};
