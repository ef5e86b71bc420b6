'use strict';
// `pipe` and `unpipe` of a Readable.

const { isLoaded } = require('internal/builtins');
const { fail } = require('internal/stream/lifetime');
const { nextTick } = require('internal/ticks');
const hooks = require('internal/record/hooks');

/** @import { Failure, Listener, Stream } from 'internal/stream/types' */

/** Emitters from packages may lack `prependListener`. @param {Stream} emitter @param {string} name @param {Listener} listener */
function listenFirst(emitter, name, listener) {
  const others = emitter._events?.[name];
  if (typeof emitter.prependListener === 'function') emitter.prependListener(name, listener);
  else if (others) emitter._events[name] = [listener, others].flat();
  else emitter.on(name, listener);
}

/** Asking makes neither of the two. @param {Stream} stream */
function isStandardOutput(stream) {
  if (!stream._isStdio && !isLoaded('internal/process/stdio')) return false;
  const process = require('process');
  return stream === process.stdout || stream === process.stderr;
}

/** One call of `pipe`, and the listeners that it adds. */
class Pipe {
  #source;
  #destination;
  #passesEnd;
  #isConnected = true;
  #hearsDrain = false;

  /** @param {Stream} source @param {Stream} destination @param {boolean} passesEnd */
  constructor(source, destination, passesEnd) {
    this.#source = source;
    this.#destination = destination;
    this.#passesEnd = passesEnd;
  }

  connect() {
    const source = this.#source;
    const destination = this.#destination;
    const state = source._readableState;
    if (state.endEmitted) nextTick(this.#onEnd);
    else source.once('end', this.#onEnd);
    destination.on('unpipe', this.#onUnpipe);
    source.on('data', this.#onData);
    listenFirst(destination, 'error', this.#onError);
    destination.once('close', this.#onClose);
    destination.once('finish', this.#onFinish);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#awaitDrain();
    else if (!state.flowing) source.resume();
  }

  /** @param {unknown} chunk */
  #onData = (chunk) => {
    try {
      if (this.#destination.write(chunk) === false) this.#awaitDrain();
    } catch (error) {
      this.#destination.destroy(error);
    }
  };

  #awaitDrain() {
    const destination = this.#destination;
    if (this.#isConnected) {
      const state = this.#source._readableState;
      // The write may have unpiped its own destination.
      if (state.pipes.includes(destination)) {
        state.multiAwaitDrain = state.pipes.length > 1;
        if (!state.multiAwaitDrain) state.awaitDrainWriters = destination;
        else /** @type {Set<Stream>} */ (state.awaitDrainWriters).add(destination);
      }
      this.#source.pause();
    }
    if (this.#hearsDrain) return;
    this.#hearsDrain = true;
    destination.on('drain', this.#onDrain);
  }

  #onDrain = () => {
    const source = this.#source;
    const state = source._readableState;
    const full = state.awaitDrainWriters;
    if (full instanceof Set) full.delete(this.#destination);
    else if (full === this.#destination) state.awaitDrainWriters = null;
    const isClear = full instanceof Set ? full.size === 0 : !state.awaitDrainWriters;
    if (isClear && state.dataListening) source.resume();
  };

  #onEnd = () => {
    if (this.#passesEnd) this.#destination.end();
    else this.#source.unpipe(this.#destination);
  };

  #onClose = () => {
    this.#destination.removeListener('finish', this.#onFinish);
    this.#source.unpipe(this.#destination);
  };

  #onFinish = () => {
    this.#destination.removeListener('close', this.#onClose);
    this.#source.unpipe(this.#destination);
  };

  /** Listening must not make an error count as handled. @param {Failure} error */
  #onError = (error) => {
    const destination = this.#destination;
    this.#source.unpipe(destination);
    destination.removeListener('error', this.#onError);
    if (destination.listenerCount('error') > 0) return;
    const state = destination._writableState ?? destination._readableState;
    if (state && !state.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  };

  /** Of two pipes between the same streams, one event parts one. @param {Stream} source @param {{ hasUnpiped: boolean }} [notice] */
  #onUnpipe = (source, notice) => {
    if (source !== this.#source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    const destination = this.#destination;
    destination.removeListener('close', this.#onClose);
    destination.removeListener('finish', this.#onFinish);
    if (this.#hearsDrain) destination.removeListener('drain', this.#onDrain);
    destination.removeListener('error', this.#onError);
    destination.removeListener('unpipe', this.#onUnpipe);
    source.removeListener('end', this.#onEnd);
    source.removeListener('data', this.#onData);
    this.#isConnected = false;
    // The other destinations must not wait for a 'drain' that nobody hears.
    if (this.#hearsDrain && source._readableState.awaitDrainWriters) this.#onDrain();
  };
}

/** @param {Stream} source @param {Stream} destination @param {boolean} passesEnd */
function pipe(source, destination, passesEnd) {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    const full = /** @type {Stream | null} */ (state.awaitDrainWriters);
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(full ? [full] : []);
  }
  state.pipes.push(destination);
  hooks.doctor?.notePipe(source, destination);
  new Pipe(source, destination, passesEnd && !isStandardOutput(destination)).connect();
}

/** @param {Stream} source @param {Stream} [destination] all, if there is none */
function unpipe(source, destination) {
  const state = source._readableState;
  let parted = state.pipes;
  if (destination) {
    const index = state.pipes.indexOf(destination);
    if (index < 0) return;
    parted = state.pipes.splice(index, 1);
  } else {
    state.pipes = [];
  }
  if (state.pipes.length === 0) source.pause();
  for (const each of parted) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { listenFirst, pipe, unpipe };
