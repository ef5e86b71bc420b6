'use strict';
// Piping from a plain Stream, which has no buffer and may lack `pause`, `resume` and `destroy`.

const { listenFirst } = require('internal/stream/pipe');

/** @import { Listener, Stream } from 'internal/stream/types' */

/** @param {Stream} source @param {Stream} destination @param {boolean} passesEnd */
function legacyPipe(source, destination, passesEnd) {
  /** @type {[Stream, string, Listener][]} */
  const added = [];
  /** @param {Stream} emitter @param {string} name @param {Listener} listener */
  const listen = (emitter, name, listener) => {
    added.push([emitter, name, listener]);
    if (name === 'error') listenFirst(emitter, name, listener);
    else emitter.on(name, listener);
  };
  const part = () => added.forEach(([emitter, name, each]) => emitter.removeListener(name, each));

  listen(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  if (passesEnd && !destination._isStdio) {
    let isOver = false;
    /** @param {() => unknown} action */
    const ifFirst = (action) => () => {
      if (isOver) return;
      isOver = true;
      action();
    };
    listen(
      source,
      'end',
      ifFirst(() => destination.end()),
    );
    listen(
      source,
      'close',
      ifFirst(() => destination.destroy?.()),
    );
  }
  for (const emitter of [source, destination]) {
    listen(emitter, 'error', (error) => {
      part();
      if (emitter.listenerCount?.('error') === 0) emitter.emit('error', error);
    });
  }
  listen(source, 'end', part);
  listen(source, 'close', part);
  listen(destination, 'close', part);
  destination.emit('pipe', source);
}

module.exports = { legacyPipe };
