// One row for each ordering that rondo offers.
import { KINDS } from './generate.mjs';
import { PAGE_KINDS, PAGE_PRELUDE } from './page_kinds.mjs';

const NODE_HOOKS = `process.on('uncaughtException', onUncaught);
process.on('unhandledRejection', onUnhandled);
process.on('rejectionHandled', onHandled);`;

/**
 * kinds: the steps that its programs may take
 * prelude: what those steps call, if that is not Node's
 * hooks: source that hands failures to the prelude's onUncaught, onUnhandled and onHandled
 * quietFlags: the reference must also agree with itself when given these, if there are any
 * start: wraps the first steps, if they are not simply the script
 * isPage: the reference is a Chromium
 * flags: what makes rondo follow this ordering
 */
export const PROFILES = {
  browser: {
    kinds: [
      ...Object.keys(PAGE_KINDS),
      ...['microtask', 'then', 'chain', 'await', 'awaitThenable'],
      ...['reject', 'handleLate', 'clearTimeout'],
    ],
    prelude: PAGE_PRELUDE,
    hooks: `onerror = (message, file, line, column, error) => onUncaught(error);
onunhandledrejection = ({ reason }) => onUnhandled(reason);
onrejectionhandled = onHandled;`,
    // The tasks that load a page would take the turns that overdue timers give to others.
    start: (main) =>
      `onload = () => requestAnimationFrame(() => requestIdleCallback(() => {${main}\n}));`,
    isPage: true,
    flags: ['--loop=browser'],
  },
  node10: {
    // Node 10 has no queueMicrotask, and its await takes three jobs where today's takes one.
    kinds: Object.keys(KINDS).filter((kind) => !/^(microtask|await)/.test(kind)),
    // A list that is put off by 1 ms runs in the same phase if the clock moves before another list
    // reads it, so the drain after each callback spins too.
    hooks: `${NODE_HOOKS}
const print = console.log;
let drainSpins = false;
const spinInDrain = () => { drainSpins = false; spin(); };
console.log = (word) => {
  print(word); spin();
  if (!drainSpins) Promise.resolve().then(spinInDrain);
  drainSpins = true;
};`,
    flags: ['--loop=node10'],
  },
  node26: {
    kinds: Object.keys(KINDS),
    hooks: NODE_HOOKS,
    flags: [],
    // Each task of V8's collector drains, which can run ticks that a throw left behind.
    quietFlags: ['--single-threaded', '--no-minor-gc-task', '--no-memory-reducer'],
  },
};
