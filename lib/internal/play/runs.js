'use strict';
// Runs the editor's code under a tool, with a folder that is removed afterwards.

const fs = require('fs');
const os = require('os');
const { basename, join } = require('path');
const process = require('process');
const { runRondo } = require('internal/play/child');
const limits = require('internal/play/limits');
const { languageOf } = require('internal/play/open_file');
const { outcomeOfTrace, syntaxErrorIn, syntaxErrorOfPage } = require('internal/play/outcome');
const { Refusal } = require('internal/play/refusal');

/** @typedef {import('../../../viewer/play/protocol').RunRequest} RunRequest */
/** @typedef {import('../../../viewer/play/protocol').RunReply} RunReply */
/** @typedef {import('internal/play/child').Setting} Setting */
/** @typedef {Setting & { request: RunRequest, folder: string, program: string, page: string }} Run */
/** @typedef {Pick<RunReply, 'outcome'> & Partial<Omit<RunReply, 'page'>>} Result */

const NAMES = { script: 'main.js', module: 'main.mjs', typescript: 'main.ts', html: 'main.html' };
const TIME_LIMIT = `--timeout=${limits.runSeconds}`;
const HEAP_LIMIT = `--max-old-space-size=${limits.heapMegabytes}`;
const EVENT_LIMIT = `--max-events=${limits.events}`;
/** The outcome and the player say these in the reader's language. */
const NOTICES = /rondo: the (trace stops at|program was stopped at) .*\n/g;

/** @param {string} path */
function readResult(path) {
  if (fs.statSync(path).size > limits.resultBytes)
    throw new Refusal('too-large', `the record of the run is over ${limits.resultBytes} bytes`);
  return fs.readFileSync(path);
}

/** @param {RunRequest} request */
const loopOptions = ({ syntax, loop, clicks }) => [
  `--loop=${syntax === 'html' ? 'browser' : loop}`,
  ...(clicks ?? []).map((selector) => `--click=${selector}`),
];

/** @param {RunRequest} request */
const recordingOptions = ({ virtualTime }) => [
  ...[TIME_LIMIT, HEAP_LIMIT, EVENT_LIMIT],
  ...(virtualTime ? ['--virtual-time'] : []),
];

/** @param {import('internal/play/child').Ended} ended @returns {Result} */
function failure({ errors, status, hasFlooded }) {
  if (hasFlooded) return { outcome: { kind: 'too-much-output' } };
  const message = errors.replace(/^rondo: /gm, '').trim() || `rondo ended with status ${status}`;
  return { outcome: { kind: 'failed', message } };
}

/** `view` alone would not give the program's status. @param {Run} run @returns {Promise<Result>} */
async function view(run) {
  // The player shows the trace's name, so that is the program's.
  const traces = join(run.folder, 'traces');
  const name = basename(run.program);
  const trace = join(traces, name);
  fs.mkdirSync(traces);
  const options = [...recordingOptions(run.request), ...loopOptions(run.request)];
  const ran = await runRondo(
    ['trace', '--format=jsonl', '-o', trace, ...options, run.program],
    run,
  );
  if (!fs.existsSync(trace)) return failure(ran);
  const viewing = ['view', '--no-open', '-o', run.page, '--', name];
  const text = readResult(trace).toString();
  const viewed = await runRondo(viewing, { ...run, cwd: traces });
  if (viewed.status !== 0) return failure(viewed);
  return {
    outcome: ran.hasFlooded
      ? { kind: 'too-much-output' }
      : (syntaxErrorOfPage(ran.errors, run.program, run.request.code) ??
        outcomeOfTrace(text, run.program, ran.status)),
    output: ran.output,
    errors: ran.errors.replace(NOTICES, ''),
  };
}

/** @param {Run} run @returns {Promise<Result>} */
async function compare(run) {
  const options = recordingOptions(run.request);
  const ran = await runRondo(['compare', '-o', run.page, ...options, run.program], run);
  if (ran.status === 0 || ran.status === 1)
    return { outcome: { kind: 'compared', same: ran.status === 0 }, report: ran.output };
  const errors = ran.errors.replace(`rondo: wrote ${run.page}\n`, '');
  return { ...failure({ ...ran, errors }), report: ran.output };
}

/** @param {Run} run @returns {Promise<Result>} */
async function explore(run) {
  const [stem, json] = [join(run.folder, 'found'), join(run.folder, 'verdict.json')];
  const schedule = `${stem}.schedule`;
  const options = [
    ...['-o', schedule, '--reporter=text', `--also-json=${json}`],
    ...['--runs=200', `--time=${limits.searchSeconds}`, TIME_LIMIT, HEAP_LIMIT],
    ...loopOptions(run.request),
  ];
  const ran = await runRondo(['explore', ...options, run.program], run);
  if (!fs.existsSync(json)) return failure(ran);
  const { verdict } = JSON.parse(readResult(json).toString());
  // The schedule goes with the folder, so the advice to replay it must go too.
  const paragraphs = ran.output.split('\n\n').filter((text) => !text.includes(stem));
  const report = paragraphs.join('\n\n');
  if (!['race', 'none-found', 'fails-by-default', 'does-not-repeat'].includes(verdict))
    return { ...failure(ran), report };
  if (verdict === 'race') {
    const replay = [`--schedule=${schedule}`, '--with-baseline', TIME_LIMIT, EVENT_LIMIT];
    const viewed = await runRondo(['view', '--no-open', '-o', run.page, ...replay], run);
    if (viewed.status !== 0)
      return { outcome: { kind: 'explored', verdict }, report: `${report}\n\n${viewed.errors}` };
  }
  return { outcome: { kind: 'explored', verdict }, report };
}

/** A page's scripts are parsed only as it runs. @param {Run} run */
async function checkSyntax(run) {
  const { syntax, tool, code } = run.request;
  if (syntax === 'html') return undefined;
  const options = tool === 'compare' ? [] : loopOptions(run.request);
  const { status, errors } = await runRondo(['--check', ...options, run.program], run);
  const outcome = status === 0 ? undefined : syntaxErrorIn(errors, code);
  return outcome && { outcome };
}

/** Writes the code to the folder.
 * @param {RunRequest} request @param {string} folder @param {string | undefined} file */
function place({ asFile, syntax, code }, folder, file) {
  const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, COLUMNS: '100' };
  const cwd = join(folder, 'code');
  const written = join(cwd, NAMES[syntax]);
  fs.mkdirSync(cwd);
  fs.writeFileSync(written, code);
  if (!asFile) {
    // Or one further up would say what kind of module this is.
    fs.writeFileSync(join(cwd, 'package.json'), '{}\n');
    return { program: written, cwd, env };
  }
  if (file === undefined) throw new Refusal('bad-request', 'no file is open');
  if (languageOf(file) !== languageOf(written))
    throw new Refusal('bad-request', `${basename(file)} cannot be run as ${syntax}`);
  const draft = { RONDO_DRAFT_OF: file, RONDO_DRAFT: written };
  return { program: file, cwd: process.cwd(), env: { ...env, ...draft } };
}

/** @param {RunRequest} request @param {string | undefined} file @param {Setting['signal']} signal */
async function runCode(request, file, signal) {
  const folder = fs.realpathSync(fs.mkdtempSync(join(os.tmpdir(), 'rondo-play-')));
  try {
    const page = join(folder, 'page.html');
    const run = { request, folder, page, signal, ...place(request, folder, file) };
    const result =
      (await checkSyntax(run)) ?? (await { view, compare, explore }[request.tool](run));
    return {
      reply: { output: '', errors: '', report: '', ...result },
      page: fs.existsSync(page) ? readResult(page) : undefined,
    };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

module.exports = { runCode };
