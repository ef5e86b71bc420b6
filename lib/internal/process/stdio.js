'use strict';
// Standard output and error.

const { defineLazy } = require('internal/lazy');

/** @param {number} fd */
function open(fd) {
  const { isWorker } = binding('startup');
  if (!isWorker && binding('stdio').isPipe(fd)) {
    const { outputSocket } = require('internal/net/output_handle');
    return Object.assign(outputSocket(fd), { _type: 'pipe' });
  }
  if (isWorker || !binding('terminal').isTerminal(fd)) {
    return new (require('internal/stream/descriptor_output').DescriptorOutput)(fd);
  }
  const output = new (require('internal/tty/write_stream').WriteStream)(fd);
  require('process').on('SIGWINCH', () => output._refreshSize());
  return Object.assign(output, { _type: 'tty' });
}

/** @type {{ stdout: any, stderr: any }} */
const streams = /** @type {any} */ ({});
defineLazy(streams, 'stdout', () => open(1));
defineLazy(streams, 'stderr', () => open(2));

module.exports = streams;
