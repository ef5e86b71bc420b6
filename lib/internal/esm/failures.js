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

module.exports = {
  missingExport,
  noSourcePhase,
  requiresAsync,
  unknownExtension,
  unknownFormat,
  unknownScheme,
  wrongAttributes,
};
