'use strict';
// The "exports" and "imports" of a package.json. Nothing here touches a file or is particular to
// `require`: the caller gives the conditions, and checks that the target exists.

const { resolvePath } = require('internal/modules/files');

/** @typedef {import('internal/modules/package_json').Package} Package */

/**
 * @typedef {object} Lookup
 * @property {Package} owner
 * @property {'exports' | 'imports'} field
 * @property {string} request
 * @property {Set<string>} conditions
 * @property {string} key the entry of the map that fits the request
 * @property {string} [star] what that entry's "*" stands for
 */

/** @param {string} code @param {string} message @param {ErrorConstructor} [Type] */
const failure = (code, message, Type = Error) =>
  require('internal/errors').codedError(Type, code, message);

/** @param {Package} owner @param {string} reason */
const invalidConfig = (owner, reason) =>
  failure('ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${owner.file}. ${reason}`);

/** @param {string} request @param {string} reason */
const invalidSpecifier = (request, reason) =>
  failure('ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${request}" ${reason}`, TypeError);

/** @param {Lookup} lookup @param {unknown} target */
function invalidTarget({ owner, field, key }, target) {
  const shown = JSON.stringify(target);
  const what =
    key === '.' ? `main target ${shown} defined` : `target ${shown} defined for '${key}'`;
  const lacksDot = field === 'exports' && typeof target === 'string' && !target.startsWith('./');
  const advice = lacksDot ? '; targets must start with "./"' : '';
  const message = `Invalid "${field}" ${what} in the package config ${owner.file}${advice}`;
  return failure('ERR_INVALID_PACKAGE_TARGET', message);
}

/** Targets are relative URLs, so they may hold escapes. @param {string} text */
function unescaped(text) {
  if (!text.includes('%')) return text;
  if (/%2f|%5c/i.test(text)) {
    throw invalidSpecifier(text, 'must not include encoded "/" or "\\" characters');
  }
  return decodeURIComponent(text);
}

/** Whether a path could lead out of its package. @param {string} path */
const strays = (path) =>
  path
    .replaceAll('\\', '/')
    .split('/')
    .some((segment) => ['.', '..', 'node_modules'].includes(segment.toLowerCase()));

/** @param {Lookup} lookup @param {string} target */
function resolveText(lookup, target) {
  const { owner, field, key, star } = lookup;
  /** @param {string} text @param {string} filling */
  const fill = (text, filling) => (star === undefined ? text : text.split('*').join(filling));

  if (!target.startsWith('./')) {
    const namesPackage = !/^(\/|\.\.\/|[a-z][a-z\d+.-]*:|$)/i.test(target);
    if (field === 'imports' && namesPackage) return fill(target, star ?? '');
    throw invalidTarget(lookup, target);
  }
  const path = unescaped(target.slice('./'.length));
  if (strays(path)) throw invalidTarget(lookup, target);
  const filling = unescaped(star ?? '');
  const filled = fill(path, filling);
  if (strays(filling) || strays(filled)) {
    const place = `for the "${field}" resolution of ${owner.file}`;
    throw invalidSpecifier(
      lookup.request,
      `request is not a valid match in pattern "${key}" ${place}`,
    );
  }
  return resolvePath(`./${filled}`, owner.folder);
}

/** The first alternative that gives a target. @param {Lookup} lookup @param {unknown[]} targets */
function resolveAlternatives(lookup, targets) {
  /** @type {Error | null | undefined} */
  let refusal = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const resolved = resolveTarget(lookup, target);
      if (typeof resolved === 'string') return resolved;
      if (resolved === null) refusal = null;
    } catch (error) {
      if (error.code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      refusal = error;
    }
  }
  if (refusal) throw refusal;
  return refusal;
}

/** The package's order decides, not the caller's. @param {Lookup} lookup @param {object} branches */
function resolveConditions(lookup, branches) {
  for (const [condition, target] of Object.entries(branches)) {
    // Keys that are indices always come first, so the written order would be lost.
    if (String(Number(condition) >>> 0) === condition) {
      throw invalidConfig(lookup.owner, '"exports" cannot contain numeric property keys.');
    }
    if (condition !== 'default' && !lookup.conditions.has(condition)) continue;
    const resolved = resolveTarget(lookup, target);
    if (resolved !== undefined) return resolved;
  }
  return undefined;
}

/**
 * @param {Lookup} lookup
 * @param {unknown} target
 * @returns {string | null | undefined} null if it is withheld, undefined if no condition holds
 */
function resolveTarget(lookup, target) {
  if (target === null) return null;
  if (typeof target === 'string') return resolveText(lookup, target);
  if (Array.isArray(target)) return resolveAlternatives(lookup, target);
  if (typeof target === 'object') return resolveConditions(lookup, target);
  throw invalidTarget(lookup, target);
}

/** The exact key, or else the pattern with most before its "*". @param {object} map @param {string} request */
function bestEntry(map, request) {
  if (Object.hasOwn(map, request) && !request.includes('*') && !request.endsWith('/')) {
    return { key: request };
  }
  const fitting = Object.keys(map).flatMap((key) => {
    const [head, tail, ...more] = key.split('*');
    if (tail === undefined || more.length > 0 || request.length < key.length) return [];
    if (!request.startsWith(head) || !request.endsWith(tail)) return [];
    return { key, star: request.slice(head.length, request.length - tail.length) };
  });
  fitting.sort((a, b) => b.key.indexOf('*') - a.key.indexOf('*') || b.key.length - a.key.length);
  return fitting.at(0);
}

/** @param {Record<string, unknown>} map @param {Omit<Lookup, 'key'>} lookup */
function resolveIn(map, lookup) {
  const entry = bestEntry(map, lookup.request);
  return entry && resolveTarget({ ...lookup, ...entry }, map[entry.key]);
}

/** "exports" by subpath, also where it is written as the main target alone. @param {Package} owner */
function exportsMap(owner) {
  const { exports } = owner;
  if (typeof exports === 'string' || Array.isArray(exports)) return { '.': exports };
  const keys = Object.keys(exports);
  const subpathCount = keys.filter((key) => key[0] === '.').length;
  if (subpathCount === keys.length) return exports;
  if (subpathCount === 0) return { '.': exports };
  throw invalidConfig(owner, `"exports" cannot contain some keys starting with '.' and some not.`);
}

/**
 * @param {Package} owner
 * @param {string} request "." or "./name"
 * @param {Set<string>} conditions
 * @returns {string} an absolute path
 */
function resolveExport(owner, request, conditions) {
  const path = resolveIn(exportsMap(owner), { owner, field: 'exports', request, conditions });
  if (path) return path;
  const reason =
    request === '.'
      ? 'No "exports" main defined'
      : `Package subpath '${request}' is not defined by "exports"`;
  throw failure('ERR_PACKAGE_PATH_NOT_EXPORTED', `${reason} in ${owner.file}`);
}

/**
 * @param {Package} owner
 * @param {string} request "#name"
 * @param {Set<string>} conditions
 * @param {string} from the file that asks
 * @returns {string} an absolute path, or a request for another package
 */
function resolveImport(owner, request, conditions, from) {
  if (request === '#' || request.endsWith('/')) {
    const reason = `is not a valid internal imports specifier name imported from ${from}`;
    throw invalidSpecifier(request, reason);
  }
  const target = resolveIn(Object(owner.imports), { owner, field: 'imports', request, conditions });
  if (target) return target;
  const place = `in package ${owner.file} imported from ${from}`;
  const message = `Package import specifier "${request}" is not defined ${place}`;
  throw failure('ERR_PACKAGE_IMPORT_NOT_DEFINED', message, TypeError);
}

module.exports = { resolveExport, resolveImport };
