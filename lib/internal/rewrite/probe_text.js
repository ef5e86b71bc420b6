'use strict';
// Probes stand between two comments, so that they can be taken out again.

const PROBES = '$probes$';

/** The space keeps a comment from joining a slash before it. @param {string} code */
const asProbe = (code) => ` /*<probe*/${code}/*probe>*/`;

/** @param {string} text */
const withoutProbes = (text) => text.replace(/ \/\*<probe\*\/.*?\/\*probe>\*\//g, '');

module.exports = { PROBES, asProbe, withoutProbes };
