'use strict';

const native = binding('handle');

/** What a handle is for. The first three are the child's own descriptors. */
const Use = {
  CHILD_STDIN: 0,
  CHILD_STDOUT: 1,
  CHILD_STDERR: 2,
  CHILD_STDIO: 3,
  CHILD_IPC: 4,
  PARENT_IPC: 5,
  WORKER: 6,
  PORT_TO_WORKER: 7,
  POLLED_FILE: 8,
};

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

  /**
   * Fills in its record, where C cannot know what it is for.
   * @param {number} use a Use @param {string} [name] a command or a path
   * @param {number} [id] of the process or thread @param {number} [fd] the child's
   */
  describe(use, name, id = 0, fd = 0) {
    native.describe(this.box, use, name, id, fd);
  }
}

module.exports = { Handle, Use };
