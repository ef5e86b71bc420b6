'use strict';
// An array is a queue if something works it off. Its own file may show that (probes.js); if not, the
// array is known by its identity once any of the user's files takes from it, under whatever name.

const { probePush } = require('internal/doctor/buffers');
const { files } = require('internal/doctor/sites');

/** Most pushes are to no queue, and a backlog takes many more than this. */
const PUSHES_PER_LOOK = 16;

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
  if (!site.isQueue && ++site.pushes % PUSHES_PER_LOOK === 0) site.isQueue = takenFrom.has(array);
  return array;
}

/** @param {number} file @param {number} index @param {unknown} length what `push` returned */
const probePushed = (file, index, length) =>
  files[file][index].isQueue ? probePush(file, index, length) : length;

module.exports = { pushed: probePushed, pushing: probePushing, taking: probeTaking };
