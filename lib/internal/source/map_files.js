'use strict';
// Finds and reads the source map of a script, and the sources that it names. Nothing here waits or
// makes a request, as a tool may ask in the middle of any call.

const { hrefToPath, pathToHref } = require('internal/file_url');
const { directiveOf } = require('internal/source/directives');
const { sourceUrlOf } = require('internal/source/scripts');

const { kind, normalize, readText } = binding('loader');
const { parse } = JSON;

/** @typedef {import('internal/source/scripts').Script} Script */
/** @typedef {import('internal/source/mappings').Payload} Payload */
/** @typedef {InstanceType<typeof import('internal/source/mappings').Mappings>} Mappings */

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const PLAIN_PATH = /^[\w@.-][\w@./-]*$/;

/** The path, if it is the URL of a local file. @param {string} name */
function pathOf(name) {
  try {
    return name.startsWith('file:') ? hrefToPath(name) : name;
  } catch {
    return name;
  }
}

/** @param {string} name a path or a URL */
function readFile(name) {
  const path = pathOf(name);
  const text = path.startsWith('/') && kind(path) === 0 ? readText(path) : undefined;
  return typeof text === 'string' ? text.replace(/^\ufeff/, '') : undefined;
}

/** @param {string} reference @param {string} base a path or a URL */
function resolve(reference, base) {
  if (reference.startsWith('/')) return pathToHref(String(normalize(reference)));
  const path = pathOf(base);
  // Nearly all are of these two kinds, which spare loading the URL parser.
  if (SCHEME.test(reference) && !reference.startsWith('file:')) return reference;
  if (path.startsWith('/') && PLAIN_PATH.test(reference))
    return pathToHref(String(normalize(path.slice(0, path.lastIndexOf('/') + 1) + reference)));
  const baseUrl = path.startsWith('/') ? pathToHref(path) : base;
  const { URL } = require('internal/url/url');
  return (URL.parse(reference, baseUrl) ?? URL.parse(reference))?.href ?? reference;
}

/** Makes each source a whole URL. @param {Payload} payload @param {string} base @returns {Payload} */
function withWholeSources(payload, base) {
  const { sections, sources, sourceRoot, mappings } = payload;
  if (sections !== undefined) {
    const parts = sections.map((part) => ({ ...part, map: withWholeSources(part.map, base) }));
    return { ...payload, sections: parts };
  }
  if (!Array.isArray(sources) || typeof mappings !== 'string') throw new TypeError('No source map');
  const root = sourceRoot ? sourceRoot.replace(/\/?$/, '/') : '';
  const whole = sources.map((source) => (source === null ? null : resolve(root + source, base)));
  return { ...payload, sources: whole, sourceRoot: '' };
}

/** @param {string} url a data URL */
function textIn(url) {
  const comma = url.indexOf(',');
  const [type, ...parameters] = url.slice('data:'.length, comma).split(';');
  if (type !== 'application/json') return undefined;
  const body = url.slice(comma + 1);
  if (parameters.at(-1) !== 'base64') return decodeURIComponent(body);
  return require('buffer').Buffer.from(body, 'base64').toString();
}

/** @param {Script} script */
function readMap(script) {
  const reference = directiveOf(script.source, 'sourceMappingURL');
  if (reference === undefined) return null;
  const { Mappings } = require('internal/source/mappings');
  const isFile = pathOf(script.name).startsWith('/');
  const name = isFile ? script.name : (sourceUrlOf(script) ?? script.name);
  try {
    const isInline = reference.startsWith('data:');
    const base = isInline ? name : resolve(reference, name);
    const text = isInline ? textIn(reference) : readFile(base);
    if (text === undefined) return null;
    return new Mappings(withWholeSources(parse(text), base));
  } catch (error) {
    // With the stack nearly full, the map may be sound, so the next call tries again.
    return error instanceof RangeError ? undefined : null;
  }
}

/** Nothing if it has none, or a missing or damaged one. @param {Script} script @returns {Mappings | undefined} */
function mapOf(script) {
  if (script.map === undefined) script.map = readMap(script);
  return script.map ?? undefined;
}

/** What was compiled is truer than the file, which may have changed. @param {Mappings} map @param {string} source */
const textOfSource = (map, source) =>
  map.contentOf(source)?.replace(/^\ufeff/, '') ?? readFile(source);

module.exports = { mapOf, pathOf, readFile, textOfSource };
