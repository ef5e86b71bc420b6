'use strict';

const { captureCallSites } = require('internal/stack');
const { validateBoolean, validateInteger, validateObject } = require('internal/validate');

const DEFAULT_FRAMES = 10;
const MOST_FRAMES = 200;

/** @type {Map<unknown, string>} */
const scriptIds = new Map();

/** @param {any} [frameCount] @param {any} [options] */
function getCallSites(frameCount = DEFAULT_FRAMES, options = undefined) {
  if (options === undefined && typeof frameCount === 'object')
    [frameCount, options] = [DEFAULT_FRAMES, frameCount];
  if (options !== undefined) validateObject(options, 'options');
  if (options?.sourceMap !== undefined) validateBoolean(options.sourceMap, 'options.sourceMap');
  if (options?.sourceMap)
    throw require('internal/errors').notImplemented('the sourceMap option of util.getCallSites');
  validateInteger(frameCount, 'frameCount', 1, MOST_FRAMES);
  return captureCallSites(frameCount).map((site) => {
    const scriptName = site.getFileName() ?? '';
    if (!scriptIds.has(scriptName)) scriptIds.set(scriptName, `${scriptIds.size + 1}`);
    return {
      __proto__: null,
      functionName: site.getFunctionName() ?? '',
      scriptId: scriptIds.get(scriptName),
      scriptName,
      lineNumber: site.getLineNumber(),
      columnNumber: site.getColumnNumber(),
      column: site.getColumnNumber(),
    };
  });
}

module.exports = { getCallSites };
