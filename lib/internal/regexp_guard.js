'use strict';
// For an engine that bypasses src/engine/regexp_limits.c, and so can give up on a long match unseen.
// Every method matches by `exec` once that is replaced, so a wrong "no match" can be made to throw.

const { asNative } = require('internal/source/functions');

const { confirmNoMatch, microseconds } = binding('regexp_guard');
const { apply, getOwnPropertyDescriptor } = Reflect;

/** No engine gives up sooner. The clock decides only whether the answer is checked. */
const SUSPECT_MICROSECONDS = 200;

const FLAGS = Object.entries({
  g: 'global',
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  u: 'unicode',
  v: 'unicodeSets',
  y: 'sticky',
});

/** @param {typeof globalThis} realm a new one */
module.exports = function guardRegExps(realm) {
  const { prototype } = realm.RegExp;
  const engineExec = prototype.exec;
  const getterOf = (/** @type {string} */ name) =>
    /** @type {Function} */ (getOwnPropertyDescriptor(prototype, name)?.get);
  const getSource = getterOf('source');
  const flagGetters = FLAGS.map(([letter, name]) => ({ letter, get: getterOf(name) }));

  /** @param {RegExp} pattern @param {string} text @param {number} lastIndex */
  function confirm(pattern, text, lastIndex) {
    let flags = '';
    for (const { letter, get } of flagGetters) if (apply(get, pattern, [])) flags += letter;
    const start = flags.includes('g') || flags.includes('y') ? Number(lastIndex) : 0;
    if (start > text.length) return;
    confirmNoMatch(apply(getSource, pattern, []), flags, text, start > 0 ? start : 0);
  }

  const { exec } = {
    /** @this {RegExp} @param {unknown} value */
    exec(value) {
      const text = `${value}`;
      const lastIndex = this?.lastIndex;
      const started = microseconds();
      const match = apply(engineExec, this, [text]);
      if (match === null && microseconds() - started >= SUSPECT_MICROSECONDS)
        confirm(this, text, lastIndex);
      return match;
    },
  };
  prototype.exec = asNative(exec);
};
