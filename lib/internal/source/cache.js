'use strict';
// What a parser found in a text, kept on disk so that the next run needs no parser.

const native = binding('cache');

/**
 * @template Result
 * @param {string} kind what is made of the source
 * @param {string} source
 * @param {() => Result} make its result must survive JSON
 * @returns {Result}
 */
function cached(kind, source, make) {
  const path = native.pathFor(kind, source);
  const stored = path && native.read(path);
  if (stored) return JSON.parse(stored);
  const result = make();
  if (path) native.write(path, JSON.stringify(result));
  return result;
}

module.exports = { cached };
