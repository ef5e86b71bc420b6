'use strict';
// Probes stand between two comments, so that they can be taken out again.

const PROBES = '$probes$';

/** The space keeps a comment from joining a slash before it. @param {string} code */
const asProbe = (code) => ` /*<probe*/${code}/*probe>*/`;

/** An arrow's text ends at its last token, which may be a probe's. @param {string} text */
const withoutProbes = (text) => text.replace(/ \/\*<probe\*\/.*?(?:\/\*probe>\*\/|$)/g, '');

/**
 * What goes before the body of a `with`, whose object may claim every name. It binds the probes' own
 * names again, and uses none to do so.
 * @param {string} [token] the name of the call's token, which the probes must be carrying
 */
function probeScope(token) {
  const probes = `(function(){return this})().${PROBES}`;
  const carried = token === undefined ? '' : `,${token}:${probes}.carried`;
  return asProbe(`with({__proto__:null,${PROBES}:${probes}${carried}})`);
}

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

module.exports = { PROBES, asProbe, hideProbesFromToString, probeScope };
