// Seeded programs that nest every way of deferring a callback, and print the order they ran in.
//
// A program is a tree of steps. It has no races: all timers have one delay, and whatever starts a
// timer then spins until it is overdue.
import { PAGE_KINDS } from './page_kinds.mjs';

const MAX_DEPTH = 5;
const MAX_STEPS = 40;
const THROW_RATE = 0.12;

/**
 * Each kind of step: how often it is picked, and its source. `body` logs the step's id and takes
 * its children. `other` chooses among the timers or immediates made so far.
 */
export const KINDS = {
  timeout: {
    weight: 6,
    source: ({ id, body }) => `timers[${id}] = setTimeout(() => {${body}}, 1); spin();`,
  },
  interval: {
    weight: 1,
    source: ({ id, body }) =>
      `{ let beats = 0; const timer = timers[${id}] = setInterval(() => {` +
      `if (++beats === 2) clearInterval(timer); spin(); ${body}}, 1); spin(); }`,
  },
  unrefTimeout: {
    weight: 1,
    source: ({ body }) => `setTimeout(() => {${body}}, 1).unref(); spin();`,
  },
  immediate: {
    weight: 6,
    source: ({ id, body }) => `immediates[${id}] = setImmediate(() => {${body}});`,
  },
  unrefImmediate: { weight: 1, source: ({ body }) => `setImmediate(() => {${body}}).unref();` },
  tick: { weight: 5, source: ({ body }) => `process.nextTick(() => {${body}});` },
  microtask: { weight: 2, source: ({ body }) => `queueMicrotask(() => {${body}});` },
  then: { weight: 3, source: ({ body }) => `Promise.resolve().then(() => {${body}});` },
  chain: {
    weight: 1,
    source: ({ body }) =>
      `Promise.resolve().then(() => Promise.resolve()).finally(() => {${body}});`,
  },
  await: { weight: 2, source: ({ body }) => `(async () => { await null; ${body}})();` },
  awaitThenable: {
    weight: 1,
    source: ({ body }) => `(async () => { await { then: (wake) => wake() }; ${body}})();`,
  },
  awaitTimer: {
    weight: 1,
    source: ({ body }) =>
      `(async () => { await new Promise((wake) => { setTimeout(wake, 1); spin(); }); ${body}})();`,
  },
  reject: { weight: 3, source: ({ id, body }) => `reject(${id}, () => {${body}});` },
  handleLate: { weight: 4, source: ({ body }) => `handleOldest(() => {${body}});` },
  beforeExit: { weight: 1, source: ({ body }) => `process.once('beforeExit', () => {${body}});` },
  clearTimeout: {
    weight: 1,
    isLeaf: true,
    source: ({ other }) => `clearTimeout(pick(timers, ${other}));`,
  },
  clearImmediate: {
    weight: 1,
    isLeaf: true,
    source: ({ other }) => `clearImmediate(pick(immediates, ${other}));`,
  },
  refresh: {
    weight: 1,
    isLeaf: true,
    source: ({ id, other }) => `refreshOnce(${id}, pick(timers, ${other}));`,
  },
};

const ALL_KINDS = { ...KINDS, ...PAGE_KINDS };

// A rejection's body runs when it is reported as unhandled, if it ever is.
const PRELUDE = `const timers = {}, immediates = {}, rejected = [], whenReported = {}, refreshed = {};
const log = (word) => console.log(String(word));
const spin = () => { for (const end = Date.now() + 3; Date.now() <= end; ); };
const pick = (table, n) => { const all = Object.values(table); return all[n % all.length]; };
const reject = (id, body) => { whenReported[id] = body; rejected.push(Promise.reject(id)); };
const handleOldest = (body) => { if (rejected.length > 0) rejected.shift().catch(body); };
const refreshOnce = (id, timer) => {
  if (timer && !refreshed[id]) { refreshed[id] = true; timer.refresh(); spin(); }
};
const onUncaught = (id) => log('uncaught:' + id);
const onUnhandled = (id) => { log('unhandled:' + id); if (whenReported[id]) whenReported[id](); };
const onHandled = () => log('handled');`;

/** Mulberry32: numbers in [0, 1) that depend on the seed alone. */
export function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The steps of the main script. */
export function generate(seed, profile) {
  const random = randomFrom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const urn = profile.kinds.flatMap((kind) => Array(ALL_KINDS[kind].weight).fill(kind));
  const root = { children: [], depth: 0 };
  const parents = [root, root];
  for (let id = 1, count = 8 + below(MAX_STEPS - 7); id <= count; id++) {
    const parent = random() < 0.15 ? root : parents[below(parents.length)];
    const kind = urn[below(urn.length)];
    const throws = !ALL_KINDS[kind].isLeaf && random() < THROW_RATE;
    const step = { id, kind, throws, other: below(count), depth: parent.depth + 1, children: [] };
    parent.children.push(step);
    if (!ALL_KINDS[kind].isLeaf && step.depth < MAX_DEPTH) parents.push(step);
  }
  return root.children;
}

function renderSteps(steps, indent) {
  const lines = steps.map(({ id, kind, throws, other, children }) => {
    const inner = `\n${indent}  `;
    const ending = throws ? `${inner}throw 'from' + ${id};` : '';
    const body = `${inner}log(${id});${renderSteps(children, `${indent}  `)}${ending}\n${indent}`;
    return `\n${indent}${ALL_KINDS[kind].source({ id, other, body })}`;
  });
  return lines.join('');
}

export function render(steps, { prelude = PRELUDE, hooks, start = (main) => main }) {
  return `${prelude}\n${hooks}\n${start(renderSteps(steps, ''))}\n`;
}

/** Every program that is one cut smaller: a step removed or replaced by its children, or a throw gone. */
export function* reductionsOf(steps) {
  for (const [index, step] of steps.entries()) {
    const replacedBy = (...others) => [
      ...steps.slice(0, index),
      ...others,
      ...steps.slice(index + 1),
    ];
    yield replacedBy();
    if (step.children.length > 0) yield replacedBy(...step.children);
    if (step.throws) yield replacedBy({ ...step, throws: false });
    for (const children of reductionsOf(step.children)) yield replacedBy({ ...step, children });
  }
}
