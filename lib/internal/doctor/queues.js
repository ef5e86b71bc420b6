'use strict';
// An array is a queue if something works it off. Its own file may show that (probes.js); if not, the
// array is known by its identity once any of the user's files takes from it, under whatever name.
// A backlog takes several turns to grow, so only a line's first push of each turn is looked at.

const { noteLength } = require('internal/doctor/buffers');
const { currentTurn } = require('internal/doctor/chains');
const { files } = require('internal/doctor/sites');

/** @type {WeakSet<object>} */
const takenFrom = new WeakSet();

/** @param {unknown} array */
function probeTaking(array) {
  if (typeof array === 'object' && array !== null) takenFrom.add(array);
  return array;
}

/** @param {number} file @param {number} index @param {object} array */
function probePushing(file, index, array) {
  const site = files[file][index];
  if (site.turn !== currentTurn()) site.isQueue ||= takenFrom.has(array);
  return array;
}

/** @param {number} file @param {number} index @param {unknown} length what `push` returned */
function probePushed(file, index, length) {
  const site = files[file][index];
  if (site.turn === currentTurn()) return length;
  site.turn = currentTurn();
  if (site.isQueue && typeof length === 'number') noteLength(site, site.name, length);
  return length;
}

module.exports = { pushed: probePushed, pushing: probePushing, taking: probeTaking };
