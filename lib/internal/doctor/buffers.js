'use strict';
// Follows buffers and queues as they grow. src/doctor/growth.c judges them.

const { noteFull } = require('internal/doctor/unread');

const { ARRAY, PUSHES, WRITES, beginGrowth, stepGrowth } = binding('doctor');

const STEP_RATIO = 1.1;
/** A few writes past the mark, and a short queue, are ordinary. */
const FEWEST_ADDITIONS = 8;
const FEWEST_MARKS = 2;
const SHORT_QUEUE = 16;

/** The time since a buffer last had room. */
class Spell {
  additions = 0;
  /** @type {Box | undefined} */
  growth;

  /** @param {number} nextStep the size at which C next hears of it */
  constructor(nextStep) {
    this.nextStep = nextStep;
  }

  /** @param {number} size @param {number} form @param {string} subject @param {boolean} isInBytes */
  step(size, form, subject, isInBytes) {
    this.nextStep = size * STEP_RATIO;
    stepGrowth((this.growth ??= beginGrowth(form, subject, isInBytes)), size, this.additions);
  }
}

/** By stream, for each of its sides. @type {Record<number, WeakMap<object, Spell>>} */
const spells = { [WRITES]: new WeakMap(), [PUSHES]: new WeakMap() };

/**
 * @param {any} stream
 * @param {number} form
 * @param {{ length: number, highWaterMark: number, objectMode?: boolean }} buffer
 * @param {boolean} wasFull before this addition too
 */
function noteOverflow(stream, form, { length, highWaterMark, objectMode }, wasFull) {
  if (!wasFull) return void spells[form].delete(stream);
  let spell = spells[form].get(stream);
  if (spell === undefined)
    spells[form].set(stream, (spell = new Spell(FEWEST_MARKS * highWaterMark)));
  if (++spell.additions < FEWEST_ADDITIONS || length < spell.nextStep) return;
  spell.step(length, form, String(stream.constructor?.name || 'stream'), !objectMode);
}

/** @type {import('internal/record/hooks').Doctor['noteFullWrite']} */
const noteFullWrite = (stream, state) => noteOverflow(stream, WRITES, state, state.needDrain);

/** @type {import('internal/record/hooks').Doctor['noteFullPush']} */
function noteFullPush(stream, state, wasFull) {
  if (!wasFull) noteFull(stream);
  noteOverflow(stream, PUSHES, state, wasFull);
}

/** @param {number} form @returns {import('internal/record/hooks').NoteWebQueue} */
const noteWebQueue =
  (form) =>
  (adder, { queue, queuedSize, highWaterMark }) => {
    const buffer = { length: queue.length, highWaterMark: 1, objectMode: true };
    noteOverflow(adder, form, buffer, queuedSize > highWaterMark);
  };
const noteWebWrite = noteWebQueue(WRITES);
const noteWebEnqueue = noteWebQueue(PUSHES);

/** @param {{ queue?: Spell }} holder @param {string} name @param {number} length */
function noteLength(holder, name, length) {
  if (length < SHORT_QUEUE || length < (holder.queue?.nextStep ?? 0) / 3) holder.queue = undefined;
  else if (length >= (holder.queue ??= new Spell(0)).nextStep)
    holder.queue.step(length, ARRAY, name, false);
}

/** @type {WeakMap<object, { queue?: Spell }>} */
const ports = new WeakMap();

/** @param {object} endpoint @param {number} length of the queue at its other end */
function notePost(endpoint, length) {
  let holder = ports.get(endpoint);
  if (holder === undefined) ports.set(endpoint, (holder = {}));
  noteLength(holder, 'MessagePort', length);
}

module.exports = {
  noteLength,
  noteFullWrite,
  notePost,
  noteFullPush,
  noteWebWrite,
  noteWebEnqueue,
};
