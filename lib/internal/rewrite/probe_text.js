'use strict';
// Probes stand between two comments, so that they can be taken out again.

const PROBES = '$probes$';

/** The space keeps a comment from joining a slash before it. @param {string} code */
const asProbe = (code) => ` /*<probe*/${code}/*probe>*/`;

/** An arrow's text ends at its last token, which may be a probe's. @param {string} text */
const withoutProbes = (text) => text.replace(/ \/\*<probe\*\/.*?(?:\/\*probe>\*\/|$)/g, '');

/** A program may send a function's text to a worker or a child, where there are no probes. */
function hideProbesFromToString() {
  const { toString: engineToString } = Function.prototype;
  const replacement = {
    /** @this {Function} */
    toString() {
      return withoutProbes(Reflect.apply(engineToString, this, []));
    },
  };
  Function.prototype.toString = replacement.toString;
}

module.exports = { PROBES, asProbe, hideProbesFromToString };
