'use strict';
// Turns a stream's data into 'keypress' events.

const { StringDecoder } = require('string_decoder');
const timers = require('timers');
const { describeKey, isUnfinished } = require('internal/readline/keys');

/** How long the rest of a sequence may take, before its start counts as the Escape key. */
const ESCAPE_TIMEOUT_MS = 500;

/** @type {WeakSet<object>} */
const decodedStreams = new WeakSet();

class KeyReader {
  #decoder = new StringDecoder('utf8');
  #pending = '';
  /** @type {any} */
  #escapeTimer;
  #stream;
  #editor;

  /** @param {any} stream @param {any} editor */
  constructor(stream, editor) {
    this.#stream = stream;
    this.#editor = editor;
  }

  /** @param {string | Uint8Array} data */
  read(data) {
    const characters = [...this.#decoder.write(data)];
    if (characters.length === 0) return;
    timers.clearTimeout(this.#escapeTimer);
    this.#editor._sawKeyPress = characters.length === 1;
    characters.forEach((character, i) => {
      // Keys that come together were pasted, and a pasted tab is text.
      this.#editor.isCompletionEnabled = i === characters.length - 1;
      this.#pending += character;
      if (!isUnfinished(this.#pending)) this.#emit();
    });
    if (!this.#pending.endsWith('\x1b')) return;
    const delay = this.#editor.escapeCodeTimeout ?? ESCAPE_TIMEOUT_MS;
    this.#escapeTimer = timers.setTimeout(() => this.#emit(), delay);
  }

  #emit() {
    const sequence = this.#pending;
    this.#pending = '';
    const text = sequence[0] === '\x1b' ? undefined : sequence;
    this.#stream.emit('keypress', text, describeKey(sequence));
  }
}

/** The stream is read only while someone listens for keys. @param {any} stream */
function emitKeypressEvents(stream, editor = {}) {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const reader = new KeyReader(stream, editor);
  const isWanted = () => stream.listenerCount('keypress') > 0;

  /** @param {string | Uint8Array} data */
  function onData(data) {
    if (isWanted()) reader.read(data);
    else switchListener('data', onData, 'newListener', onNewListener);
  }
  /** @param {string | symbol} event */
  function onNewListener(event) {
    if (event === 'keypress') switchListener('newListener', onNewListener, 'data', onData);
  }
  /** @param {string} from @param {AnyFunction} old @param {string} to @param {AnyFunction} next */
  function switchListener(from, old, to, next) {
    stream.removeListener(from, old);
    stream.on(to, next);
  }

  if (isWanted()) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
}

module.exports = { emitKeypressEvents };
