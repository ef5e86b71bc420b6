'use strict';
// The sites of the doctor's probes. A probe names its own by file and index, so that a rewritten
// text can be cached whatever was loaded before it.

const { extentsAt } = require('internal/doctor/extents');
const { isInPackage, userPlaceIn } = require('internal/source/user_places');
const { framePlace } = require('internal/record/stacks');

const { definePlace } = binding('doctor');

/** @typedef {import('internal/source/scripts').Script} Script */
/**
 * @typedef {object} Site
 * @property {number} file
 * @property {number} place of a wait
 * @property {import('internal/doctor/wait_probes').WaitFacts | null} wait
 * @property {import('internal/doctor/holds').Ask | undefined} ask the call that is being made
 * @property {number} owner
 * @property {string} name
 * @property {boolean} isQueue of a push: whether something takes from its array
 * @property {number} turn in which it last pushed
 * @property {undefined} queue the spell of buffers.js
 * @property {number} traits the bits of traits.js
 * @property {{ began: object, isPaced: boolean } | undefined} row the latest, of an await in a loop
 * @property {number} additions to a collection, since it was looked at
 * @property {number} gap the additions after which it is looked at again
 */

/** @type {Site[][]} */
const files = [];
let ownerCount = 0;

/** 0 for generated code, and for a package's that was bundled with the user's.
 * @param {Script} script @param {string} name @param {number} line @param {number} column */
function placeNumber(script, name, line, column) {
  const place = userPlaceIn(script, line, column);
  if (place === undefined || isInPackage(place.file)) return 0;
  const frame = framePlace(script, script.name, place);
  return definePlace(name, frame && { ...frame, ...extentsAt(script, line, column) });
}

/** @param {number} file @param {Script} script @param {import('internal/doctor/probes').Site[]} sites */
function defineFile(file, script, sites) {
  const firstOwner = ownerCount + 1;
  ownerCount += sites.reduce((most, [, , , owner]) => Math.max(most, owner), 0) + 1;
  files[file] = sites.map(([line, column, name, owner, isQueue, wait, traits]) => ({
    file,
    wait,
    ask: undefined,
    place: isQueue === null ? placeNumber(script, name, line, column) : 0,
    owner: firstOwner + owner,
    name,
    isQueue: isQueue === true,
    turn: -1,
    queue: undefined,
    traits,
    row: undefined,
    additions: 0,
    gap: 1,
  }));
}

module.exports = { defineFile, files };
