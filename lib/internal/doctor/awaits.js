'use strict';
// Keeps the promise of each await that has to wait. One that is still pending when the loop has run
// dry names an await that never ended. A probe sees only the operand, so it adds no job, and an await
// of something settled costs one look at it.

const { noteAwait } = require('internal/doctor/chains');
const { files } = require('internal/doctor/sites');

const { addUnsettled, definePlace, isPending } = binding('doctor');
const { apply } = Reflect;

/** Promise.resolve, of the realm that awaits. @typedef {(value: unknown) => unknown} ToPromise */

const FIRST_SWEEP_SIZE = 16;
const MAX_DEPTH = 32;

/**
 * @typedef {object} Wait
 * @property {unknown} promise
 * @property {number} place
 * @property {number} owner stands for its function
 * @property {number} callee the owner of the last await before it, which its operand may have run
 * @property {number} before the count of awaits before its operand ran
 * @property {number} number the count with this one
 * @property {unknown} race the promise of a race that it is part of
 */

/** Oldest first. @type {Wait[]} */
const waits = [];
let sweepSize = FIRST_SWEEP_SIZE;

/** Settled promises go soon, as they hold their values. */
function sweep() {
  let kept = 0;
  for (const wait of waits) if (isPending(wait.promise)) waits[kept++] = wait;
  waits.length = kept;
  sweepSize = 2 * kept + FIRST_SWEEP_SIZE;
}

/** @param {unknown} promise @param {import('internal/doctor/sites').Site} site @param {number} before @param {number} callee */
function keep(promise, { place, owner }, before, callee) {
  while (waits.length > 0 && !isPending(waits[waits.length - 1].promise)) waits.pop();
  if (waits.length >= sweepSize) sweep();
  waits.push({ promise, place, owner, callee, before, number: probes.count, race: undefined });
}

/** @param {ToPromise} toPromise @param {number} file @param {number} index @param {number} before
 * @param {unknown} operand */
function probeAwait(toPromise, file, index, before, operand) {
  const site = files[file][index];
  if (site.place === 0) return operand;
  const callee = probes.owner;
  probes.owner = site.owner;
  noteAwait(site.place);
  probes.count++;
  if (typeof operand !== 'object' || operand === null) return operand;
  const state = isPending(operand);
  if (state === false) return operand;
  // The await would make just this promise of a thenable, and takes one as it is.
  const promise = state ? operand : toPromise(operand);
  if (state || isPending(promise)) keep(promise, site, before, callee);
  return promise;
}

/** The losers of a race may wait for ever. @type {typeof probeAwait} */
function probeRace(toPromise, file, index, before, race) {
  for (let i = waits.length - 1; i >= 0 && waits[i].number > before; i--) waits[i].race ??= race;
  return probeAwait(toPromise, file, index, before, race);
}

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
const probes = { count: 0, owner: 0 };

/** A promise of another realm would cost an await more microtasks. @param {PromiseConstructor} RealmPromise */
function probesFor(RealmPromise) {
  const toPromise = RealmPromise.resolve.bind(RealmPromise);
  return {
    __proto__: probes,
    await: probeAwait.bind(undefined, toPromise),
    race: probeRace.bind(undefined, toPromise),
    iterate: probeIterable.bind(undefined, toPromise),
  };
}

/**
 * The await that this one most likely waits for: one that its operand reached, or else one in the
 * function that its operand began.
 * @param {Wait[]} stuck @param {number} index @param {Map<number, Wait>} byOwner
 */
function awaitBehind(stuck, index, byOwner) {
  const { before, number, callee } = stuck[index];
  if (number === before + 1) return undefined;
  if (stuck[index - 1]?.number > before) return stuck[index - 1];
  const later = byOwner.get(callee);
  return later && later.number > number ? later : undefined;
}

/** Each await is listed under the innermost one that it waits for. */
function collectUnsettled() {
  sweep();
  const stuck = waits.filter(({ race }) => race === undefined || isPending(race));
  const byOwner = new Map(stuck.map((wait) => [wait.owner, wait]));
  const behind = new Map(stuck.map((wait, index) => [wait, awaitBehind(stuck, index, byOwner)]));
  for (const wait of stuck) {
    let cause = wait;
    // The depth is bounded, as guesses can form a ring.
    for (let depth = 0; depth < MAX_DEPTH; depth++) cause = behind.get(cause) ?? cause;
    addUnsettled(wait.place, cause === wait || behind.get(cause) ? 0 : cause.place);
  }
  const entry = stuck.length === 0 && require('internal/lifecycle').state.unsettledEntry;
  if (!entry) return;
  const file = require('internal/source/map_files').pathOf(entry);
  addUnsettled(definePlace('', { file, script: file, line: 1, column: 1 }), 0);
}

module.exports = { collectUnsettled, probesFor };
