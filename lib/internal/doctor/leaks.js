'use strict';
// Follows the collections that the user's lines add to, and lists of listeners. A line only counts
// its additions, and its collection is looked at each time that it may have grown by a step.
// src/doctor/leaks.c judges them.

const { currentTurn } = require('internal/doctor/chains');
const { files } = require('internal/doctor/sites');

const native = binding('leaks');

const STEP_RATIO = 1.05;
const SMALL = 8;
const SHORTEST_GAP = 4;
/** For a line whose collections are small, and do not grow or are new each time. */
const LONGEST_GAP = 32;
/** Weighing waits for this many steps, which most collections never reach. */
const STEPS_UNWEIGHED = 4;

const weights = () => require('internal/doctor/weights');

/** The time since a collection last shrank. */
class Spell {
  steps = 0;
  turn = currentTurn();
  /** @type {Box | undefined} */
  leak;

  /** @param {number} size */
  constructor(size) {
    this.size = size;
  }

  /** Whether it has grown by a step. @param {number} size */
  reaches(size) {
    if (size < this.size / 2) {
      if (this.leak) native.drop(this.leak);
      Object.assign(this, new Spell(size));
    }
    if (size < this.size * STEP_RATIO || this.turn === currentTurn()) return false;
    this.size = size;
    this.turn = currentTurn();
    this.steps++;
    return true;
  }
}

/** @type {WeakMap<object, Spell>} */
const spells = new WeakMap();
/** @type {WeakMap<object, Map<string | symbol, Spell>>} */
const listenerSpells = new WeakMap();
/** How to measure, once more, the last of each name that C was told of.
 * @type {Map<unknown, { spell: Spell, owner: WeakRef<object>, measure: (owner: object) => number }>} */
const suspects = new Map();

/** Returns how many additions may pass before the next look.
 * @param {import('internal/doctor/sites').Site} site @param {object} collection */
function look(site, collection) {
  const size = weights().sizeOf(collection);
  const spell = spells.get(collection);
  if (spell === undefined && size >= SMALL) spells.set(collection, new Spell(size));
  if (!spell?.reaches(size)) return Math.min(2 * site.gap, Math.max(size / 4, LONGEST_GAP));
  const { bytes = 0, isOpaque = false } =
    spell.steps > STEPS_UNWEIGHED ? weights().weighEntry(collection) : {};
  spell.leak ??= native.begin(site.name, false, site.traits);
  if (native.step(spell.leak, size, bytes, isOpaque))
    suspects.set(site, { spell, owner: new WeakRef(collection), measure: weights().sizeOf });
  return size * (STEP_RATIO - 1) + 1;
}

/** @param {number} file @param {number} index @param {object} collection */
function probeFilling(file, index, collection) {
  const site = files[file][index];
  if (++site.additions < site.gap || site.turn === currentTurn()) return collection;
  site.turn = currentTurn();
  site.additions = 0;
  site.gap = Math.max(look(site, collection), SHORTEST_GAP);
  return collection;
}

/** @type {import('internal/record/hooks').Doctor['noteListeners']} */
function noteListeners(owner, event, count, measure) {
  let byEvent = listenerSpells.get(owner);
  if (byEvent === undefined) listenerSpells.set(owner, (byEvent = new Map()));
  const spell = byEvent.get(event);
  if (spell === undefined) byEvent.set(event, new Spell(count));
  if (!spell?.reaches(count)) return;
  spell.leak ??= native.begin(String(event), true, 0);
  if (native.step(spell.leak, count, 0, false))
    suspects.set(event, { spell, owner: new WeakRef(owner), measure: (it) => measure(it, event) });
}

/** Removals are not watched, so what was emptied after its last addition is found only now. */
function lookAgain() {
  for (const { spell, owner, measure } of suspects.values()) {
    const kept = owner.deref();
    if (kept !== undefined) spell.reaches(measure(kept));
  }
}

module.exports = { filling: probeFilling, lookAgain, noteListeners };
