'use strict';
// Times the user's awaits. A probe takes the moment before one and after it, and C hears only of
// those during which the loop slept. src/doctor/waiting.c keeps them, and judges the rows.
//
// A row is a `for` loop whose awaits could overlap: the awaited call depends on the item, and uses
// its result or talks to a TCP peer. A loop is left alone if it sleeps, can leave early, needs an
// earlier round's result, awaits Promise.all, is one of several that start together, is in a test,
// or has calls that are named for an order, such as writes, steps and migrations.

const { files } = require('internal/doctor/sites');
const { SLEEPS, USES_RESULT } = require('internal/doctor/traits');

const { callbackCount, clock, noteRow, noteWait, readClock } = binding('waiting');

/** The first time that a probe ran in some callback, in milliseconds.
 * `sleptUntil` is the callback that ended a deliberate sleep which began here.
 * @typedef {{ callback: number, at: number, idle: number, sleptUntil?: number,
 *   endsSleep?: boolean }} Moment */

const FEWEST_IN_ROW = 5;
/** A shorter sleep of the loop is no more than the cost of asking for events. */
const SHORTEST_IDLE_MS = 0.02;

const callbacks = new Uint32Array(callbackCount, 0, 1);
const readings = new Float64Array(clock);

/** @type {Moment} */
let present = { callback: -1, at: 0, idle: 0 };

function moment() {
  if (present.callback !== callbacks[0]) {
    readClock();
    present = { callback: callbacks[0], at: readings[0], idle: readings[1] };
  }
  return present;
}

/** The waits of one await, in one run of its loop. */
class Row {
  began = moment();
  count = 0;
  ms = 0;
  idle = 0;
  longest = 0;
  /** What C has heard of so far. */
  toldCount = 0;
  toldMs = 0;
  /** Whether the program has chosen its pace. */
  isPaced = false;

  /** @param {import('internal/doctor/sites').Site} site @param {Moment} from @param {Moment} to */
  add({ place, traits }, from, to) {
    // A sleep at one end of a call spaces the calls out. One that is the whole call stands for work.
    const touchesSleep = from.sleptUntil !== undefined || to.endsSleep === true;
    this.isPaced ||= touchesSleep && from.sleptUntil !== to.callback;
    this.count++;
    this.ms += to.at - from.at;
    this.idle += to.idle - from.idle;
    this.longest = Math.max(this.longest, to.at - from.at);
    const { count, ms } = this;
    if (this.isPaced || count < FEWEST_IN_ROW || this.idle < ms / 2 || this.longest > ms / 2)
      return;
    const usesResult = (traits & USES_RESULT) !== 0;
    if (!noteRow(place, usesResult, count, ms, this.toldCount, this.toldMs)) return;
    this.toldCount = count;
    this.toldMs = ms;
  }
}

/** Loops that start side by side are workers, which overlap already.
 * @param {number} file @param {number} index */
function probeRow(file, index) {
  const site = files[file][index];
  const row = new Row();
  if (site.row?.began === row.began) site.row.isPaced = row.isPaced = true;
  return (site.row = row);
}

/** @param {number} file @param {number} index @param {Row | undefined} row @param {Moment} from
 * @param {unknown} result */
function probeWaited(file, index, row, from, result) {
  if (from.callback === callbacks[0]) return result;
  const site = files[file][index];
  const to = moment();
  if (to.idle - from.idle >= SHORTEST_IDLE_MS) noteWait(site.place, from.at, to.at);
  if (site.traits & SLEEPS) {
    from.sleptUntil = to.callback;
    to.endsSleep = true;
  }
  row?.add(site, from, to);
  return result;
}

module.exports = { moment, row: probeRow, waited: probeWaited };
