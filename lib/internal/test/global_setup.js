'use strict';
// The module that --test-global-setup names.

const { validateFunction } = require('internal/validate');

/** @param {string} path @param {string} cwd @returns {Promise<() => Promise<void>>} the teardown */
async function runGlobalSetup(path, cwd) {
  const url = require('internal/file_url').pathToHref(require('path').resolve(cwd, path));
  const loaded = await require('internal/esm/loader').dynamicImport(url, '[test]');
  const { globalSetup, globalTeardown } = { ...loaded.default, ...loaded };
  if (globalSetup !== undefined) validateFunction(globalSetup, 'globalSetup');
  if (globalTeardown !== undefined) validateFunction(globalTeardown, 'globalTeardown');
  await globalSetup?.();
  return async () => void (await globalTeardown?.());
}

module.exports = { runGlobalSetup };
