'use strict';
// The three ways into an ES module: as the program, by import() and by require().

const { requireBuiltin } = require('internal/builtins');
const { evaluate } = require('internal/esm/evaluate');
const { addModule, findModule, link, moduleAt } = require('internal/esm/graph');
const { pathToHref } = require('internal/file_url');
const { hooked } = require('internal/modules/commonjs');
const { resolvePath } = require('internal/modules/files');
const hooks = require('internal/record/hooks');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */

// The promise jobs that Node 26's import() takes before the module runs, and after it.
const JOBS_BEFORE_RUNNING = 5;
const JOBS_AFTER_RUNNING = 4;

/** @param {string} name */
const hasScheme = (name) => /^[a-z][a-z\d+.-]*:/i.test(name);

/** @param {string} name a URL, or the name of a file */
const urlOf = (name) => (name[0] !== '/' && hasScheme(name) ? name : pathToHref(resolvePath(name)));

/** @param {any} options */
function attributesIn(options) {
  if (options !== undefined && Object(options) !== options) {
    throw new TypeError('The second argument of import() must be an object');
  }
  return { ...options?.with };
}

/** An import that a hook never answers is never settled. @param {unknown} error @returns {Promise<never>} */
function passOn(error) {
  if (Object(error).code !== 'ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED') throw error;
  return new Promise(() => {});
}

/** Evaluates a graph, and explains what it throws. @param {ModuleRecord} record */
function run(record) {
  const failures = () => require('internal/esm/failures');
  try {
    const waiting = evaluate(record);
    waiting?.catch((error) => failures().explainCommonJsName(error, record.url, true));
    return waiting;
  } catch (error) {
    failures().explainCommonJsName(error, record.url, false);
    throw error;
  }
}

const importTrace = () =>
  hooks.channels && require('internal/diagnostics/tracing').heardTrace('module.import');

/** @param {unknown} url @param {string} [parentURL] */
const importContext = (url, parentURL) => Object.assign(Object.create(null), { parentURL, url });

/** @param {unknown} specifier @param {string} referrer @param {unknown} [options] @returns {Promise<any>} */
function dynamicImport(specifier, referrer, options) {
  const trace = importTrace();
  if (!trace) return importNamespace(specifier, referrer, options);
  const context = importContext(specifier, urlOf(referrer));
  return trace.tracePromise(importNamespace, context, undefined, specifier, referrer, options);
}

/** @param {unknown} specifier @param {string} referrer @param {unknown} [options] */
async function importNamespace(specifier, referrer, options) {
  let record;
  try {
    const request = /** @type {const} */ ([`${specifier}`, urlOf(referrer), attributesIn(options)]);
    record = link(hooked.fetchGraph ? await hooked.fetchGraph(...request) : findModule(...request));
  } catch (error) {
    return passOn(error);
  }
  // These also let an asynchronous generator reach its first yield.
  for (let job = 0; job < JOBS_BEFORE_RUNNING; job++) await undefined;
  await run(record);
  for (let job = 0; job < JOBS_AFTER_RUNNING; job++) await undefined;
  return record.getNamespace();
}

/** import.source(). @param {unknown} specifier @param {string} referrer @param {unknown} [options] */
async function importSource(specifier, referrer, options) {
  try {
    const record = findModule(`${specifier}`, urlOf(referrer), attributesIn(options));
    return record.sourcePhase().getNamespace().default;
  } catch (error) {
    return passOn(error);
  }
}

/** @param {ModuleRecord} root */
function graphOf(root) {
  const graph = new Set([root]);
  for (const record of graph) record.dependencies.forEach((dependency) => graph.add(dependency));
  return [...graph];
}

/** @param {string} filename @param {string} source @param {string | null} [from] the file that requires it */
function requireModule(filename, source, from) {
  const url = urlOf(filename);
  return requireRecord(
    moduleAt(url) ?? addModule(url, { format: 'module', source }),
    filename,
    from,
  );
}

/** @param {ModuleRecord} record @param {string} filename @param {string | null} [from] */
function requireRecord(record, filename, from) {
  const { refuseIfRunning, requiredInCycle } = require('internal/esm/cycles');
  if (record.status === 'evaluating') throw requiredInCycle(filename, from);
  const graph = graphOf(link(record, refuseIfRunning));
  if (graph.some(({ isAsync }) => isAsync))
    throw require('internal/esm/failures').requiresAsync(filename);
  run(record);

  const namespace = /** @type {any} */ (record.getNamespace());
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  // Compiled code looks for this before it trusts `default`.
  const { makeNamespace } = require('internal/esm/namespace');
  return makeNamespace([...record.entries(), ['__esModule', () => true]]);
}

/** Runs the start of a program. The process ends with 13 if that is still waiting when the loop is not.
 * @param {() => unknown} start @param {string} name */
async function runEntry(start, name) {
  let lifecycle;
  try {
    const waiting = start();
    if (waiting === undefined) return;
    lifecycle = require('internal/lifecycle');
    lifecycle.state.unsettledEntry = name;
    await waiting;
  } catch (error) {
    require('internal/lifecycle').reportUncaught(error, 'unhandledRejection');
  }
  if (lifecycle) lifecycle.state.unsettledEntry = undefined;
}

/** Its body runs in a microtask, so its promise jobs come before its ticks.
 * @param {ModuleRecord} record linked */
async function runMainRecord(record) {
  for (let job = 0; job < JOBS_BEFORE_RUNNING; job++) await undefined;
  const runWhole = async () => {
    await run(record);
    return record.getNamespace();
  };
  const start = () =>
    importTrace()?.tracePromise(
      runWhole,
      importContext(new (requireBuiltin('url').URL)(record.url)),
    ) ?? run(record);
  runEntry(start, record.url);
}

/** @param {string} name @param {string} source */
function runMainModule(name, source) {
  runMainRecord(link(addModule(urlOf(name), { format: 'module', source }, true)));
}

/** Lets the hooks say what the program's file is. @param {string} filename */
function importMain(filename) {
  const url = urlOf(filename);
  try {
    const record = link(findModule(url, undefined, {}));
    // A hook has called it CommonJS, and its syntax has led back here.
    if (record.status === 'evaluating')
      throw require('internal/esm/cycles').requiredInCycle(filename);
    runMainRecord(record);
  } catch (error) {
    runEntry(() => passOn(error), url);
  }
}

/** Imports modules one after another, as --import does. @param {string[]} specifiers @param {() => void} then */
function preload(specifiers, then) {
  const importAll = async () => {
    for (const specifier of specifiers) await dynamicImport(specifier, '[preload]');
    require('internal/ticks').realTick(then);
  };
  runEntry(importAll, '--import');
}

module.exports = {
  dynamicImport,
  importMain,
  importSource,
  preload,
  requireModule,
  requireRecord,
  runMainModule,
};
