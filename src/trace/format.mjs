// The events and fields of a trace, which docs/trace-format.md explains. The reader's enums and
// checks are made from this by tools/trace-format.mjs, and the player's types by viewer/trace/events.ts.

export const VERSION = 2;

/** The fields whose values are a few fixed words. A later rondo may add to each list. */
export const TERMS = /** @type {const} */ ({
  loop: ['node', 'node10', 'browser'],
  class: ['main', 'task', 'handle', 'request', 'tick', 'microtask'],
  queue: [
    'main',
    'ticks',
    'microtasks',
    'timers',
    'pending',
    'poll',
    'check',
    'close',
    'tasks',
    'frames',
    'idle',
  ],
  until: ['timer', 'io'],
  pause: ['await', 'yield'],
  origin: ['uncaughtException', 'unhandledRejection'],
  exit: ['empty', 'exit', 'error'],
  cut: ['limit', 'timeout', 'interrupt', 'crash', 'truncated'],
  departure: [
    'late-start',
    'late-step',
    'late-finish',
    'late-event',
    'late-callback',
    'slow-callback',
    'pause',
    'late-wake',
    'early-turn',
    'late-frame',
    'late-actor',
    'early-actor',
    'split-read',
    'short-write',
  ],
  role: ['client', 'accepted', 'stdin', 'stdout', 'stderr'],
  actor: ['process', 'worker'],
  moment: ['file-begins', 'file-ends', 'begins', 'ends'],
  outcome: ['unfinished', 'passed', 'failed', 'skipped'],
});

/**
 * A field's type is one of TERMS, or count, limit (a count or null), flag, text, texts, place or
 * subject. "item" is the id of one that has been made and has not ended. "?" marks an optional field.
 */
export const HEADER = /** @type {const} */ ({
  format: 'text',
  version: 'count',
  'rondo?': 'text',
  'loop?': 'loop',
  'args?': 'texts',
  'calls?': 'flag',
});

/** What a departure delays, or waits for. */
export const SUBJECT = /** @type {const} */ ({
  ordinal: 'count',
  kind: 'text',
  'is?': 'class',
  'role?': 'role',
  'delay?': 'count',
  'frame?': 'count',
  'file?': 'text',
  'line?': 'count',
});

/**
 * Each has its name in `e` and its time in `t` as well, and its `actor` unless that is 0, the first.
 * Ids of items and files, and numbers of steps, are that actor's own.
 */
export const EVENTS = /** @type {const} */ ({
  file: { id: 'count', path: 'text', 'text?': 'text' },
  turn: { n: 'count' },
  phase: { name: 'text' },
  sleep: { 'ms?': 'limit', why: 'until' },
  wake: { events: 'count' },
  make: {
    id: 'count',
    kind: 'text',
    is: 'class',
    'name?': 'text',
    'detail?': 'text',
    'delay?': 'count',
    'repeats?': 'flag',
    'pool?': 'flag',
    'by?': 'count',
    'parent?': 'count',
    'test?': 'text',
    'at?': 'place',
    'ref?': 'flag',
    'builtin?': 'flag',
  },
  change: { id: 'item', 'ref?': 'flag', 'active?': 'flag', 'detail?': 'text', 'delay?': 'count' },
  queue: { id: 'item', queue: 'queue', 'late?': 'flag' },
  unqueue: { id: 'item' },
  run: { id: 'item', step: 'count', queue: 'queue' },
  done: { us: 'count' },
  end: { id: 'item' },
  work: { id: 'item', thread: 'count', start: 'count', finish: 'count' },
  call: { name: 'text', 'at?': 'place', 'top?': 'flag', 'resumed?': 'flag' },
  line: { 'at?': 'place' },
  return: { 'paused?': 'pause' },
  skip: {},
  output: { fd: 'count', text: 'text' },
  piped: { fd: 'count', text: 'text' },
  error: { origin: 'origin', message: 'text', 'handled?': 'flag', 'at?': 'place' },
  departure: {
    text: 'text',
    'kind?': 'departure',
    'ms?': 'count',
    'subject?': 'subject',
    'until?': 'subject',
  },
  actor: {
    actor: 'count',
    parent: 'count',
    kind: 'actor',
    name: 'text',
    'isRunner?': 'flag',
    'source?': 'count',
  },
  'actor-end': { actor: 'count', 'status?': 'count' },
  send: { message: 'count' },
  receive: { message: 'count' },
  test: { moment: 'moment', file: 'text', 'name?': 'text', 'outcome?': 'outcome' },
  heap: { bytes: 'count' },
  exit: { status: 'count', why: 'exit' },
  cut: { why: 'cut', 'detail?': 'text' },
});
