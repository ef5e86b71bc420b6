'use strict';

const { placeOfSite } = require('internal/call_site');
const { captureCallSites } = require('internal/stack');
const { validateBoolean, validateInteger, validateObject } = require('internal/validate');

const DEFAULT_FRAMES = 10;
const MOST_FRAMES = 200;

/** @type {Map<unknown, string>} */
const scriptIds = new Map();

/** @param {import('internal/call_site').CallSite} site */
function mappedSite(site) {
  const original = require('internal/source/map_support').originalOf(placeOfSite(site));
  if (original === undefined) return undefined;
  return {
    __proto__: null,
    functionName: original.name ?? site.getFunctionName() ?? '',
    scriptName: original.url,
    lineNumber: original.line,
    column: original.column,
    columnNumber: original.column,
  };
}

/** @param {any} [frameCount] @param {any} [options] */
function getCallSites(frameCount = DEFAULT_FRAMES, options = undefined) {
  if (options === undefined && typeof frameCount === 'object')
    [frameCount, options] = [DEFAULT_FRAMES, frameCount];
  if (options !== undefined) validateObject(options, 'options');
  if (options?.sourceMap !== undefined) validateBoolean(options.sourceMap, 'options.sourceMap');
  validateInteger(frameCount, 'frameCount', 1, MOST_FRAMES);
  const isMapped = options?.sourceMap ?? binding('startup').flags['enable-source-maps'];
  return captureCallSites(frameCount).map((site) => {
    const mapped = isMapped ? mappedSite(site) : undefined;
    if (mapped !== undefined) return mapped;
    const scriptName = site.getScriptNameOrSourceURL() ?? '';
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
