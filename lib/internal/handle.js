'use strict';

const native = binding('handle');

/** The owner of a loop handle (see src/bindings/handle.h). A subclass sets `box`. */
class Handle {
  /** @type {Box} */
  box = /** @type {any} */ (undefined);

  /** @param {() => void} [onClose] */
  close(onClose) {
    native.close(this.box, onClose);
  }

  ref() {
    native.setReferenced(this.box, true);
  }

  unref() {
    native.setReferenced(this.box, false);
  }

  hasRef() {
    return native.hasRef(this.box);
  }

  /** It has a new user, in whose context it calls back from now on. */
  renewCause() {
    native.renewCause(this.box);
  }

  /** @param {string} detail what it is for, where C cannot know */
  describe(detail) {
    native.describe(this.box, detail);
  }
}

module.exports = { Handle };
