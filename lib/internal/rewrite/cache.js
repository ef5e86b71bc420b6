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

/** @param {string} source of an ES module */
const cachedRewrite = (source) =>
  cached('module', source, () => require('internal/rewrite/rewrite').rewrite(source, 'module'));

/** Nothing for a text that cannot be parsed. @param {string} source @param {'commonjs' | 'script'} type */
function cachedRewriteIfValid(source, type) {
  const attempt = () => {
    try {
      return require('internal/rewrite/rewrite').rewrite(source, type);
    } catch (error) {
      if (error instanceof SyntaxError) return null;
      throw error;
    }
  };
  return cached(type, source, attempt) ?? undefined;
}

module.exports = { cached, cachedRewrite, cachedRewriteIfValid };
