'use strict';
// How a run ended, as its trace tells it.

const { excerpt } = require('internal/excerpt');
const { pathToHref } = require('internal/file_url');

/** @typedef {import('../../../viewer/play/protocol').Outcome} Outcome */
/** @typedef {{ e: string, t: number, actor?: number, id?: number, path?: string, at?: number[], queue?: string, ref?: boolean, is?: string, handled?: boolean, message?: string, status?: number, why?: string, detail?: string }} TraceEvent */

const STATUS_TIMED_OUT = 124;
/** So many ticks or microtasks in a row are taken for a chain with no end. */
const LONG_CHAIN = 1000;
const MAX_SEARCHED_COLUMNS = 1000;

/** What the first thread was doing when its trace ended. @param {string} trace @param {string} path */
function lastStateOf(trace, path) {
  const state = {
    /** @type {TraceEvent | undefined} */ end: undefined,
    /** @type {TraceEvent | undefined} */ running: undefined,
    /** @type {{ message: string, line: number | null } | undefined} */ error: undefined,
    /** @type {number | null} */ line: null,
    /** The lines that made what keeps the loop alive. @type {Map<unknown, number | null>} */
    holders: new Map(),
    chain: { ticks: 0, microtasks: 0 },
  };
  const ownFiles = new Set();
  /** @type {Map<unknown, number | null>} */
  const made = new Map();
  for (const text of trace.split('\n').slice(1, -1)) {
    /** @type {TraceEvent} */
    const event = JSON.parse(text);
    if (event.actor) continue;
    const { e: kind, id, at, queue } = event;
    const line = at && ownFiles.has(at[0]) ? at[1] : null;
    if (kind === 'file' && (event.path === path || event.path === pathToHref(path)))
      ownFiles.add(id);
    if (kind === 'line' || kind === 'call') state.line = line ?? state.line;
    if (kind === 'make') made.set(id, line);
    if ((kind === 'make' || kind === 'change') && event.ref)
      state.holders.set(id, made.get(id) ?? null);
    else if (kind === 'change' || kind === 'end') state.holders.delete(id);
    if (kind === 'run') {
      state.running = event;
      if (queue === 'ticks' || queue === 'microtasks') state.chain[queue]++;
      else state.chain = { ticks: 0, microtasks: 0 };
    }
    if (kind === 'sleep') state.chain = { ticks: 0, microtasks: 0 };
    if (kind === 'done') state.running = undefined;
    if (kind === 'error' && !event.handled) state.error = { message: event.message ?? '', line };
    if (kind === 'exit' || kind === 'cut') state.end = event;
  }
  return state;
}

/** @param {ReturnType<typeof lastStateOf>} state @returns {Outcome} */
function whyEndless({ running, end, chain, line, holders }) {
  const common = { kind: /** @type {const} */ ('endless'), isTraceCut: end?.why === 'limit' };
  // One beat of an interval may happen to be running at the end.
  if (running && end && end.t - running.t > end.t / 10) return { ...common, cause: 'loop', line };
  if (chain.ticks + chain.microtasks > LONG_CHAIN)
    return { ...common, cause: chain.ticks > chain.microtasks ? 'ticks' : 'microtasks', line };
  return { ...common, cause: 'alive', line: [...holders.values()].findLast(Boolean) ?? null };
}

/** @param {string} trace @param {string} path @param {number | null} status @returns {Outcome} */
function outcomeOfTrace(trace, path, status) {
  const state = lastStateOf(trace, path);
  const { end, error } = state;
  if (end?.why === 'error' && error) return { kind: 'threw', ...error };
  if (end?.e !== 'exit' && status === STATUS_TIMED_OUT) return whyEndless(state);
  // Past the limit of events, only the status tells of the end.
  if (status !== null && (end?.e === 'exit' || (end?.why === 'limit' && status <= 128)))
    return { kind: 'finished', status };
  const detail = end?.why === 'limit' ? `status ${status}` : end?.detail;
  return { kind: 'failed', message: `the program was killed (${detail})` };
}

/**
 * Reads rondo's report of a syntax error, which begins with an excerpt.
 * @param {string} report @param {string} code @returns {Outcome | undefined}
 */
function syntaxErrorIn(report, code) {
  const [, detail] =
    [...report.matchAll(/^(?:Uncaught )?SyntaxError.*?: (.*?)(?: \{)?$/gm)].at(-1) ?? [];
  if (detail === undefined) return undefined;
  const found = { kind: /** @type {const} */ ('syntax-error'), message: `SyntaxError: ${detail}` };
  const [, number, marked] = /:(\d+)\n(?:.*\n)*?([ \t]*\^)\^*\n/.exec(report) ?? [];
  if (number === undefined) return { ...found, line: null, column: null };
  const line = Number(number);
  const text = code.split('\n')[line - 1] ?? '';
  /** TypeScript's parser shows a tab as spaces. @param {string} part */
  const asShown = (part) => (report.includes('\t') ? part : part.replaceAll('\t', '    '));
  // The caret is placed by width on a terminal, so this asks which column would put it there.
  for (let index = 0; index <= Math.min(text.length, MAX_SEARCHED_COLUMNS); index++) {
    const before = asShown(text.slice(0, index));
    const [, shown, caret] = excerpt('', line, asShown(text), before.length).split('\n');
    if (caret === marked && report.includes(`\n${shown}\n${caret}`))
      return { ...found, line, column: index + 1 };
  }
  return { ...found, line, column: null };
}

/**
 * A page reports a script that does not parse, and goes on. No other error of a page has an excerpt.
 * @param {string} errors @param {string} path @param {string} code
 */
function syntaxErrorOfPage(errors, path, code) {
  const start = errors.indexOf(`Uncaught ${path}:`);
  const report = start < 0 ? null : /^.*\n.*\n[ \t]*\^+\n\nSyntaxError.*/.exec(errors.slice(start));
  return report ? syntaxErrorIn(report[0], code) : undefined;
}

module.exports = { outcomeOfTrace, syntaxErrorOfPage, syntaxErrorIn };
