'use strict';
// What a file's text shows of a probe's site. They are bits, as sites are cached with the text.

module.exports = {
  // Of an await.
  USES_RESULT: 1,
  SLEEPS: 2,
  // Of a line that adds to a collection. src/doctor/leaks.c has the same numbers.
  MAY_BE_DROPPED: 1,
  IS_EMPTIED: 2,
  IS_BOUNDED: 4,
};
