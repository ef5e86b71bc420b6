'use strict';
// Keeps the promise of each await, `then` and call to a lock that has to wait, for stuck.js to look at
// when a report is made. A probe sees only the operand, so it adds no job, and an await of something
// settled costs one look at it.

const { noteAwait } = require('internal/doctor/chains');
const { addTake, gives, isObject, started } = require('internal/doctor/holds');
const { files } = require('internal/doctor/sites');

const { definePlace, isPending } = binding('doctor');
const { AWAIT, DRY, addStuck, coarseNow, setCollector } = binding('stuck');
const { apply } = Reflect;

/** @typedef {import('internal/doctor/sites').Site} Site */
/** Promise.resolve, of the realm that awaits. @typedef {(value: unknown) => unknown} ToPromise */

const FIRST_SWEEP_SIZE = 16;

/**
 * @typedef {object} Wait
 * @property {unknown} promise
 * @property {Site} site
 * @property {number} callee the owner of the last await that its operand ran, or 0
 * @property {number} before the count of waits before its operand ran
 * @property {number} number the count with this one
 * @property {number} since by `coarseNow`
 * @property {unknown} race the promise of a race that it is part of
 * @property {unknown} end for a `then`, the last promise of its chain
 * @property {import('internal/doctor/holds').Ask | undefined} ask
 */

/** Oldest first. @type {Wait[]} */
const waits = [];
let sweepSize = FIRST_SWEEP_SIZE;
/** The owner of the last await, and the count with that. */
const last = { owner: 0, number: 0 };
/** By owner, the last race that a call of that function was put in. @type {Map<number, unknown>} */
const races = new Map();
/** The promises that were put in one. @type {WeakSet<object>} */
const rivals = new WeakSet();

/** Settled promises go soon, as they hold their values. */
function sweep() {
  let kept = 0;
  for (const wait of waits) if (isPending(wait.promise)) waits[kept++] = wait;
  waits.length = kept;
  sweepSize = 2 * kept + FIRST_SWEEP_SIZE;
}

/** @param {number} before */
const calleeSince = (before) => (last.number > before ? last.owner : 0);

/** @param {unknown} promise @param {Site} site @param {number} before @param {number} callee */
function keep(promise, site, before, callee) {
  while (waits.length > 0 && !isPending(waits[waits.length - 1].promise)) waits.pop();
  if (waits.length >= sweepSize) sweep();
  /** @type {Wait} */
  const wait = {
    promise,
    site,
    callee,
    before,
    number: probes.count,
    since: coarseNow(),
    race: undefined,
    end: undefined,
    ask: undefined,
  };
  waits.push(wait);
  return wait;
}

/** @param {ToPromise} toPromise @param {number} file @param {number} index @param {number} before
 * @param {unknown} operand */
function probeAwait(toPromise, file, index, before, operand) {
  const site = files[file][index];
  if (site.place === 0) return operand;
  const callee = calleeSince(before);
  last.owner = site.owner;
  last.number = ++probes.count;
  noteAwait(site.place);
  if (typeof operand !== 'object' || operand === null) return operand;
  const state = isPending(operand);
  if (state === false) return operand;
  // The await would make just this promise of a thenable, and takes one as it is.
  const promise = state ? operand : toPromise(operand);
  if (state || isPending(promise)) keep(promise, site, before, callee);
  return promise;
}

/** The probes that wait_probes.js writes. Each gives back the value that it is put around. */
const around = {
  gives,
  started,

  /** @param {number} file @param {number} index @param {number} before @param {unknown} promise */
  link(file, index, before, promise) {
    const site = files[file][index];
    if (site.place === 0 || !isPending(promise)) return promise;
    probes.count++;
    keep(promise, site, before, calleeSince(before));
    return promise;
  },

  /** @param {number} file @param {number} index @param {number} before @param {unknown} end */
  chain(file, index, before, end) {
    const chain = files[file][index].wait?.chain;
    for (let i = waits.length - 1; i >= 0 && waits[i].number > before; i--) {
      const { site } = waits[i];
      if (site.file === file && site.wait?.chain === chain) waits[i].end ??= end;
    }
    return end;
  },

  /** The losers of a race may wait for ever. @param {number} before @param {unknown} race */
  race(before, race) {
    if (isPending(race) === undefined) return race;
    for (let i = waits.length - 1; i >= 0 && waits[i].number > before; i--) {
      waits[i].race ??= race;
      if (waits[i].site.wait?.role === 'await') races.set(waits[i].site.owner, race);
    }
    if (last.number > before) races.set(last.owner, race);
    return race;
  },

  /** @param {unknown} given a promise, or an array of them */
  rivals(given) {
    for (const rival of Array.isArray(given) ? given : [given])
      if (isPending(rival)) rivals.add(rival);
    return given;
  },

  /** @param {number} file @param {number} index @param {unknown} lock */
  asking(file, index, lock) {
    files[file][index].ask = isObject(lock)
      ? { lock, isStarted: false, wait: undefined }
      : undefined;
    return lock;
  },

  /** @param {number} file @param {number} index */
  ticket: (file, index) => files[file][index].ask,

  /** @param {number} file @param {number} index @param {number} before @param {unknown} promise */
  asked(file, index, before, promise) {
    const site = files[file][index];
    const { ask } = site;
    site.ask = undefined;
    if (ask === undefined || site.place === 0 || isPending(promise) === undefined) return promise;
    probes.count++;
    ask.wait = keep(promise, site, before, calleeSince(before));
    ask.wait.ask = ask;
    if (site.wait?.role === 'take') addTake(ask.wait);
    return promise;
  },
};

/** Gives `for await` an iterable whose steps are watched.
 * @param {ToPromise} toPromise @param {number} file @param {number} index @param {Record<symbol, unknown> | undefined} iterable */
function probeIterable(toPromise, file, index, iterable) {
  const openAsync = iterable?.[Symbol.asyncIterator];
  const open = openAsync ?? iterable?.[Symbol.iterator];
  if (typeof open !== 'function') return iterable;
  const iterator = apply(open, iterable, []);
  const step = iterator?.next;
  const watched = {
    next() {
      const before = probes.count;
      const result = apply(step, iterator, []);
      if (openAsync) return probeAwait(toPromise, file, index, before, result);
      // A getter must not run twice.
      const value = Reflect.getOwnPropertyDescriptor(Object(result), 'value')?.value;
      probeAwait(toPromise, file, index, before, isPending(value) ? value : undefined);
      return result;
    },
    get return() {
      return iterator.return?.bind(iterator);
    },
  };
  return { [openAsync ? Symbol.asyncIterator : Symbol.iterator]: () => watched };
}

/** What the probes of all realms share. */
const probes = { count: 0 };

/** A promise of another realm would cost an await more microtasks. @param {PromiseConstructor} RealmPromise */
function probesFor(RealmPromise) {
  const toPromise = RealmPromise.resolve.bind(RealmPromise);
  return {
    __proto__: probes,
    await: probeAwait.bind(undefined, toPromise),
    ...around,
    iterate: probeIterable.bind(undefined, toPromise),
  };
}

/** For a function's later awaits, which the race did not see begin. @param {Wait} wait */
const mayHaveLost = ({ site }) => isPending(races.get(site.owner)) === false;

/** A `then` on what was put in a race is only told how that came out. */
function pendingWaits() {
  sweep();
  const told = new Set(waits.map(({ promise, end }) => rivals.has(Object(promise)) && end));
  for (const wait of waits) if (told.has(wait.end)) wait.end = undefined;
  told.clear();
  return waits.filter(({ race }) => race === undefined || isPending(race));
}

setCollector((isDry, stoppedAt) => {
  const pending = pendingWaits();
  if (pending.length > 0) require('internal/doctor/stuck').reportStuck(pending, isDry, stoppedAt);
  if (!isDry || pending.some(({ site }) => site.wait?.role === 'await')) return;
  const entry = require('internal/lifecycle').state.unsettledEntry;
  if (!entry) return;
  const file = require('internal/source/map_files').pathOf(entry);
  addStuck(definePlace('', { file, script: file, line: 1, column: 1 }), AWAIT, DRY, '', 0, false);
});

module.exports = { mayHaveLost, probesFor };
