'use strict';

const { Duplex } = /** @type {any} */ (require('stream'));

/**
 * What an 'upgrade' listener gets in place of the socket while the request's body is still coming.
 * It can be written to at once, and reads what follows the body.
 */
class UpgradeStream extends Duplex {
  #socket;
  #request;

  /** @param {any} socket @param {any} request */
  constructor(socket, request) {
    super({ allowHalfOpen: socket.allowHalfOpen });
    this.#socket = socket;
    this.#request = request;
    socket.on('error', (/** @type {Error} */ error) => this.destroy(error));
    socket.on('close', () => this.readableEnded || this.destroy());
  }

  /** The body is over. @param {Uint8Array} head what came with its end */
  takeOver(head) {
    const socket = this.#socket;
    const pass = (/** @type {Uint8Array} */ chunk) => this.push(chunk) || socket.pause();
    socket.on('data', pass).on('end', () => this.push(null));
    socket.resume();
    if (head.length > 0) pass(head);
  }

  _read() {
    if (this.#request.complete) this.#socket.resume();
    // A body that no one reads would hold up all that follows it.
    else if (this.#request.readableFlowing === null) this.#request.resume();
  }

  /** @param {Uint8Array} chunk @param {string} encoding @param {AnyFunction} done */
  _write(chunk, encoding, done) {
    this.#socket.write(chunk, encoding, done);
  }

  /** @param {AnyFunction} done */
  _final(done) {
    this.#socket.end(done);
  }

  /** @param {Error | null} error @param {AnyFunction} done */
  _destroy(error, done) {
    this.#socket.destroy();
    done(error);
  }
}

module.exports = { UpgradeStream };
