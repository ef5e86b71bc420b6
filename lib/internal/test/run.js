'use strict';
// `--test` and run(): finds test files, and runs them in child processes or in this one.

const { args, flags } = binding('startup');
const { invalidArgValue, notImplemented } = require('internal/errors');
const { watcher } = require('internal/test/activity');
const { Harness, getHarness, settingsFromFlags } = require('internal/test/harness');
const {
  validateAbortSignal,
  validateArray,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('internal/validate');
const path = require('path');
/** @type {any} */
const process = require('process');

/** @typedef {import('internal/test/report').Sink} Sink */

const TYPED_ENDINGS = require('internal/source/typescript').stripsTypes ? ',ts,cts,mts' : '';
const DEFAULT_PATTERNS = ['test', 'test/**/*', 'test-*', '*[._-]test'].map(
  (name) => `**/${name}.{js,cjs,mjs${TYPED_ENDINGS}}`,
);

/** @param {string[]} patterns @param {string} cwd @returns {string[]} */
function findFiles(patterns, cwd) {
  /** @type {any} */
  const fs = require('fs');
  const exclude = (/** @type {string} */ name) => path.basename(name) === 'node_modules';
  const search = (/** @type {string} */ folder) =>
    DEFAULT_PATTERNS.flatMap((pattern) =>
      fs.globSync(pattern, { cwd: path.resolve(cwd, folder), exclude }),
    ).map((name) => path.join(folder, name));
  const found = (patterns.length > 0 ? patterns : ['.']).flatMap((pattern) => {
    const named = path.resolve(cwd, pattern);
    if (!fs.existsSync(named)) return fs.globSync(pattern, { cwd, exclude });
    return fs.statSync(named).isDirectory() ? search(pattern) : pattern;
  });
  return [...new Set(found)].sort();
}

/** @param {string[]} files @param {{ index: number, total: number }} [shard] */
function shardOf(files, shard) {
  if (shard == null) return files;
  validateObject(shard, 'options.shard');
  validateInteger(shard.total, 'options.shard.total', 1);
  validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  return files.filter((_, i) => i % shard.total === shard.index - 1);
}

function shardFromFlags() {
  const text = flags['test-shard'];
  if (text === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!index) throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

/** @param {string[]} files @param {Sink | undefined} sink none for the command line's @param {any} settings */
async function runHere(files, sink, settings) {
  process.env.NODE_TEST_WORKER_ID = '1';
  // A module that --import or --require loaded may have given hooks already.
  const harness = sink ? new Harness(sink, { ...settings, heedsMarks: true }) : getHarness();
  const { root } = harness;
  harness.isHeld = true;
  for (const name of files) {
    const file = path.resolve(settings.cwd, name);
    const declared = root.children.length;
    /** A file that fails or has no tests is reported as a test. @param {AnyFunction} [fn] */
    const standIn = (fn) =>
      root.declare('test', [
        name,
        { place: { file, line: 1, column: 1 }, standsForFile: true },
        fn,
      ]);
    harness.entryFile = file;
    watcher?.enterFile(file);
    try {
      await require('internal/esm/loader').dynamicImport(
        /** @type {any} */ (require('url')).pathToFileURL(file).href,
        '[test]',
      );
      if (root.children.length === declared) standIn();
    } catch (error) {
      standIn(() => Promise.reject(error));
    }
  }
  const { signal, tearDown } = settings;
  if (tearDown) root.addHook('after', tearDown);
  const abort = () => root.children.forEach((test) => test.interrupt(signal.reason, 'testAborted'));
  if (signal?.aborted) abort();
  else signal?.addEventListener('abort', abort);
  harness.isHeld = false;
  harness.wake();
}

/** @param {string[]} files @param {Sink | undefined} sink @param {any} settings */
async function runFiles(files, sink, settings) {
  const { globalSetupPath, cwd } = settings;
  if (globalSetupPath) {
    const { runGlobalSetup } = require('internal/test/global_setup');
    settings = { ...settings, tearDown: await runGlobalSetup(globalSetupPath, cwd) };
  }
  if (settings.isolation === 'none') return runHere(files, sink, settings);
  sink ??= require('internal/test/sinks').sinkFromFlags();
  return require('internal/test/processes').runInProcesses(files, sink, settings);
}

/** @returns {any} */
function createEventStream() {
  const { Readable } = /** @type {any} */ (require('stream'));
  return new Readable({ objectMode: true, read() {} });
}

/** @param {any} [options] */
function run(options = {}) {
  validateObject(options, 'options');
  for (const name of [
    'coverage',
    'watch',
    'inspectPort',
    'randomSeed',
    'randomize',
    'rerunFailuresFilePath',
  ]) {
    if (options[name]) throw notImplemented(`the ${name} option of test.run`);
  }
  if (options.testTagFilters?.length > 0)
    throw notImplemented('the testTagFilters option of test.run');
  if (options.globalSetupPath != null)
    validateString(options.globalSetupPath, 'options.globalSetupPath');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.files && options.globPatterns?.length > 0)
    throw invalidArgValue(
      'options.globPatterns',
      options.globPatterns,
      "is not supported when specifying 'options.files'",
    );
  const { cwd = process.cwd(), isolation = 'process', globPatterns = [] } = options;
  validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  const all = options.files ?? findFiles(globPatterns, cwd);
  validateArray(all, 'options.files');
  const files = shardOf(all, options.shard);
  const events = createEventStream();
  /** @type {Sink} */
  const sink = {
    write(event) {
      events.emit(event.type, event.data);
      events.push(event);
    },
    end: () => events.push(null),
  };
  Promise.resolve(options.setup?.(events))
    .then(() => runFiles(files, sink, { ...options, cwd, keepsStatus: true }))
    .catch((error) => events.destroy(error));
  return events;
}

/** A wildcard or a folder. Braces and `[x]` only spell out names. @param {string} pattern */
const mayMatchNothing = (pattern) =>
  /[*?]|\[[^\]]{2,}\]|[+@!]\(/.test(pattern) || Object(require('fs')).existsSync(pattern);

function runCommand() {
  if (flags['experimental-test-coverage']) throw notImplemented('test coverage');
  const cwd = process.cwd();
  const files = findFiles(args, cwd);
  if (files.length === 0 && args.length > 0 && !args.some(mayMatchNothing)) {
    binding('stdio').writeLine(
      2,
      `Could not find '${require('internal/excerpt').asText(args.join(', '))}'`,
    );
    process.exit(1);
  }
  runFiles(shardOf(files, shardFromFlags()), undefined, {
    ...settingsFromFlags(),
    cwd,
    isolation:
      flags['test-isolation'] ?? (binding('origins').watchesOneThread() ? 'none' : 'process'),
    concurrency: Number(flags['test-concurrency']) || true,
  });
}

module.exports = { createEventStream, run, runCommand };
