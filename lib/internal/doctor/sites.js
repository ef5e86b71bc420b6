'use strict';
// The sites of the doctor's probes. A probe names its own by file and index, so that a rewritten
// text can be cached whatever was loaded before it.

const { definePlace } = binding('doctor');

/** @typedef {{ place: number, owner: number, name: string, queue?: any }} Site */

/** @type {Site[][]} */
const files = [];
let ownerCount = 0;

/** @param {number} file @param {string} url @param {import('internal/probes/doctor').Site[]} sites */
function defineFile(file, url, sites) {
  const firstOwner = ownerCount + 1;
  ownerCount += sites.reduce((most, [, , owner]) => Math.max(most, owner), 0) + 1;
  files[file] = sites.map(([line, name, owner]) => ({
    place: definePlace(name, url, line),
    owner: firstOwner + owner,
    name,
    queue: undefined,
  }));
}

module.exports = { defineFile, files };
