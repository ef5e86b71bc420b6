'use strict';
// Which tests run, by their names and `only` marks.

/** @typedef {import('internal/test/test').Test} Test */

/** "/a/i" has flags, and other text is all pattern. @param {string | RegExp} given */
function toPattern(given) {
  if (typeof given !== 'string') return given;
  const [, source = given, flags] = /^\/(.*)\/([a-z]*)$/.exec(given) ?? [];
  return new RegExp(source, flags);
}

/** @param {Test} test @param {RegExp[]} patterns */
function matches(test, patterns) {
  const path = test.lineage.map(({ name }) => name).join(' ');
  return patterns.some((pattern) => test.name.search(pattern) >= 0 || path.search(pattern) >= 0);
}

/** @param {Test} test @returns {boolean} */
const holdsOnly = (test) => Boolean(test.options.only) || test.children.some(holdsOnly);

/** @param {any} settings @returns {(test: Test) => boolean} */
function createSelection({ testNamePatterns = [], testSkipPatterns = [], only, heedsMarks }) {
  const wanted = [testNamePatterns].flat().map(toPattern);
  const unwanted = [testSkipPatterns].flat().map(toPattern);

  /** @param {Test} test */
  function passesOnly(test) {
    if ((!only && !heedsMarks) || holdsOnly(test) || test.options.place) return true;
    const parent = /** @type {Test} */ (test.parent);
    if (parent.type === 'test') return !parent.runOnly;
    return !(only && !parent.parent) && !parent.children.some(holdsOnly);
  }

  /** @param {Test} test @returns {boolean} */
  function passesNames(test) {
    if (test.options.place) return true;
    if (unwanted.length > 0 && matches(test, unwanted)) return false;
    if (wanted.length === 0 || test.lineage.some((each) => matches(each, wanted))) return true;
    return test.children.some(passesNames);
  }

  return (test) => passesNames(test) && passesOnly(test);
}

module.exports = { createSelection };
