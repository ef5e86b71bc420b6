'use strict';
// The errors of loading a module.

const errors = require('internal/errors');
const { isFolder } = require('internal/modules/files');

/** @typedef {import('internal/modules/commonjs').Module} Module */

/** @param {string} message @param {object} [properties] */
const notFoundError = (message, properties) =>
  Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND' }, properties);

/** @param {string} request @param {Module | null} [parent] */
function moduleNotFound(request, parent) {
  const { parentOf } = require('internal/modules/commonjs');
  const requireStack = [];
  for (let link = parent; link; link = parentOf(link)) requireStack.push(link.filename ?? link.id);
  let message = `Cannot find module '${request}'`;
  if (requireStack.length > 0) message += `\nRequire stack:\n- ${requireStack.join('\n- ')}`;
  else if (isFolder(request)) message += ': it is a folder with no index.js or package.json "main"';
  return notFoundError(message, { requireStack });
}

/** @param {unknown} id */
const invalidId = (id) =>
  id === ''
    ? errors.invalidArgValue('id', id, 'must be a non-empty string')
    : errors.invalidArgType('id', 'string', id);

/** @param {string} name */
const unknownBuiltin = (name) =>
  errors.codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${name}`);

/** @param {string} filename @param {Module | null} [parent] */
function requiredEsModule(filename, parent) {
  const from = parent?.filename ? ` from ${parent.filename}` : '';
  const message = `require() of ES Module ${filename}${from} not supported.`;
  return errors.codedError(Error, 'ERR_REQUIRE_ESM', message);
}

module.exports = {
  invalidId,
  moduleNotFound,
  notFoundError,
  requiredEsModule,
  unknownBuiltin,
};
