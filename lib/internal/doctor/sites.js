'use strict';
// The sites of the doctor's probes. A probe names its own by file and index, so that a rewritten
// text can be cached whatever was loaded before it.

const { definePlace } = binding('doctor');

/** @typedef {{ place: number, name: string, queue?: any }} Site */

/** @type {Site[][]} */
const files = [];

/** @param {number} file @param {string} url @param {[number, string][]} sites */
function defineFile(file, url, sites) {
  files[file] = sites.map(([line, name]) => ({
    place: definePlace(name, url, line),
    name,
    queue: undefined,
  }));
}

module.exports = { defineFile, files };
