'use strict';
// Runs each test file in a process of its own, and reports the files in order.

const { failure } = require('internal/test/failure');
const { Report } = require('internal/test/report');
const { clockNs, elapsedMs } = require('internal/test/test');
const { readLine } = require('internal/test/wire');
/** @type {any} */
const process = require('process');

/** @typedef {(type: string, data: any) => void} Emit */

/** Our own options, less those of the runner, and then the filters. @param {any} settings */
function childOptions({
  testNamePatterns = [],
  testSkipPatterns = [],
  only,
  forceExit,
  timeout,
  execArgv = [],
}) {
  /** @type {string[]} */
  const own = process.execArgv;
  const isOurs = (word = '') => /^(--test(-|$)|(-e|-p|-pe|--eval|--print)(=|$))/.test(word);
  return [
    ...own.filter((word, i) => !isOurs(word.startsWith('-') ? word : own[i - 1])),
    ...[testNamePatterns].flat().map((pattern) => `--test-name-pattern=${pattern}`),
    ...[testSkipPatterns].flat().map((pattern) => `--test-skip-pattern=${pattern}`),
    ...(binding('startup').flags['test-update-snapshots'] ? ['--test-update-snapshots'] : []),
    ...(only ? ['--test-only'] : []),
    ...(forceExit ? ['--test-force-exit'] : []),
    ...(timeout < Infinity ? [`--test-timeout=${Math.ceil(timeout)}`] : []),
    ...execArgv,
  ];
}

/** @param {any} stream @param {(line: string) => void} take */
function eachLine(stream, take) {
  let rest = '';
  stream?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    lines.forEach((line) => take(line));
  });
  stream?.on('end', () => rest && take(rest));
}

/** The runner gives one plan and one set of totals for all files. @param {any} event */
const isFileTotal = ({ type, data }) =>
  data.nesting === 0 &&
  !data.file &&
  !data.isRemark &&
  (type === 'test:plan' || type === 'test:diagnostic');

/** @param {string} name @param {any} settings @param {number} workerId @param {Emit} emit */
async function runFile(name, settings, workerId, emit) {
  const { cwd, signal, argv = [], env = process.env } = settings;
  const file = require('path').resolve(cwd, name);
  const startNs = clockNs();
  const child = /** @type {any} */ (require('child_process')).spawn(
    process.execPath,
    [...childOptions(settings), file, ...argv],
    {
      cwd,
      signal,
      env: { ...env, NODE_TEST_CONTEXT: 'child-rondo', NODE_TEST_WORKER_ID: `${workerId}` },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  let hasResults = false;
  let hasFailures = false;
  eachLine(child.stderr, (line) => emit('test:stderr', { file, message: `${line}\n` }));
  eachLine(child.stdout, (line) => {
    const { printed, event } = readLine(line);
    if (printed) emit('test:stdout', { file, message: printed });
    if (!event || isFileTotal(event)) return;
    hasResults ||= event.type === 'test:pass' || event.type === 'test:fail';
    hasFailures ||= event.type === 'test:fail' && !event.data.todo && !event.data.skip;
    emit(event.type, event.type === 'test:summary' ? { ...event.data, file } : event.data);
  });
  const error = await new Promise((resolve) => {
    child.on('error', (/** @type {Error} */ cause) =>
      resolve(failure(cause, signal?.aborted ? 'testAborted' : 'testCodeFailure')),
    );
    child.on('close', (/** @type {number} */ exitCode, /** @type {string} */ killer) => {
      const isExplained = exitCode === 0 || (exitCode === 1 && hasFailures);
      resolve(
        isExplained
          ? undefined
          : failure('test failed', 'testCodeFailure', { exitCode, signal: killer }),
      );
    });
  });
  if (hasResults && !error) return;
  const identity = { nesting: 0, name, file, line: 1, column: 1 };
  const details = { duration_ms: elapsedMs(startNs), type: 'test', ...(error && { error }) };
  emit('test:start', identity);
  emit(error ? 'test:fail' : 'test:pass', { ...identity, details });
}

/** @param {string[]} files @param {import('internal/test/report').Sink} sink @param {any} settings */
async function runInProcesses(files, sink, settings) {
  const report = new Report(sink);
  const runs = files.map((name) => ({
    name,
    held: /** @type {[string, any][]} */ ([]),
    isDone: false,
  }));
  let shown = 0;
  const flush = () => {
    for (; shown < runs.length; shown++) {
      for (const [type, data] of runs[shown].held.splice(0)) report.emit(type, data);
      if (!runs[shown].isDone) break;
    }
  };
  const { concurrency } = settings;
  const asked =
    concurrency === true
      ? /** @type {any} */ (require('os')).availableParallelism() - 1
      : concurrency;
  const width = Math.min(asked || 1, files.length);
  const queue = runs.entries();
  const work = async () => {
    for (const [index, each] of queue) {
      // As in Node, ids go round in the order of the files, whichever has ended.
      await runFile(each.name, settings, (index % width) + 1, (type, data) => {
        each.held.push([type, data]);
        flush();
      });
      each.isDone = true;
      flush();
    }
  };
  await Promise.all(Array.from({ length: width }, work));
  if (!report.success && !settings.keepsStatus) process.exitCode = 1;
  if (settings.tearDown) await settings.tearDown();
  report.end();
}

module.exports = { runInProcesses };
