'use strict';
// Where a console's lines go: to a stream, or straight to a descriptor.

const { isLoaded } = require('internal/builtins');
const { writeLine } = binding('stdio');

const ignore = () => {};

class StreamOutput {
  /** @param {any} stream @param {boolean} ignoresErrors */
  constructor(stream, ignoresErrors) {
    this.target = stream;
    this.ignoresErrors = ignoresErrors;
  }

  stream() {
    return this.target;
  }

  /** @returns {boolean} */
  showsColors() {
    return require('internal/util/colors').streamShowsColors(this.stream());
  }

  /** The stream emits its 'error' after this callback, and must find a listener then. */
  afterWrite = (/** @type {unknown} */ error) => {
    const stream = this.stream();
    if (!error || stream._writableState?.errorEmitted) return;
    if (stream.listenerCount('error') === 0) stream.once('error', ignore);
  };

  /** @param {string} line */
  write(line) {
    const stream = this.stream();
    if (!this.ignoresErrors) {
      stream.write(`${line}\n`);
      return;
    }
    const needsListener = stream.listenerCount?.('error') === 0;
    try {
      if (needsListener) stream.once('error', ignore);
      stream.write(`${line}\n`, this.afterWrite);
    } catch (error) {
      // Endless recursion that logs on its way must still end.
      if (error instanceof RangeError && error.message.startsWith('Maximum call')) throw error;
    } finally {
      if (needsListener) stream.removeListener('error', ignore);
    }
  }
}

/** Until a program touches process.stdout or stderr, it cannot tell that the stream is skipped. */
class StandardOutput extends StreamOutput {
  /** @type {boolean | undefined} */
  descriptorShowsColors;

  /** @param {number} fd @param {'stdout' | 'stderr'} name */
  constructor(fd, name) {
    super(undefined, true);
    this.fd = fd;
    this.name = name;
  }

  stream() {
    return (this.target ??= require('process')[this.name]);
  }

  isDirect() {
    return this.target === undefined && !isLoaded('internal/process/stdio');
  }

  /** @returns {boolean} */
  showsColors() {
    if (!this.isDirect()) return super.showsColors();
    return (this.descriptorShowsColors ??=
      binding('console').mayShowColors(this.fd) &&
      require('internal/util/colors').terminalShowsColors());
  }

  /** @param {string} line */
  write(line) {
    // A failure is the stream's to tell. As in Node, the console hides only the first of them.
    if (this.isDirect() && !(writeLine(this.fd, line) < 0)) return;
    // Until it has told, the stream would only collect the lines.
    if (!(this.stream()._isStdio && this.stream().errored)) super.write(line);
  }
}

module.exports = { StandardOutput, StreamOutput };
