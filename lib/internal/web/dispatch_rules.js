'use strict';
// Where Node's EventTarget and a browser's differ. These are Node's; a host assigns its own.

module.exports = {
  /** Takes what a listener threw. @param {unknown} error */
  reportError(error) {
    require('internal/ticks').nextTick(() => {
      throw error;
    });
  },

  /** Runs after each listener of a trusted event, where a browser runs its microtasks. */
  afterTrustedListener() {},

  /**
   * By the DOM standard, capturing listeners run first, one added during its own pass is left out,
   * a listener's promise is ignored, clearing `onx` gives up its place, and nothing warns.
   */
  followsStandard: false,
};
