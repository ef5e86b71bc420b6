'use strict';
// Calls an emitter's listeners.

/** @import { Emitter, Name } from 'events' */

const errorMonitor = Symbol('events.errorMonitor');
const kCapture = Symbol('kCapture');

const failures = () => require('internal/events/failures');

/** @this {Emitter} @param {Name} name @param {any[]} args */
function emit(name, ...args) {
  const events = this._events;
  if (name === 'error') {
    if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (events?.error === undefined) throw failures().unhandledError(args[0]);
  }
  const entry = events?.[name];
  if (entry === undefined) return false;
  if (typeof entry === 'function') {
    const result = entry.apply(this, args);
    if (result != null && this[kCapture]) failures().capture(this, kCapture, result, name, args);
    return true;
  }
  for (let index = 0, count = entry.length; index < count; index++) {
    const result = entry[index].apply(this, args);
    if (result != null && this[kCapture]) failures().capture(this, kCapture, result, name, args);
  }
  return true;
}

/**
 * As `emitter.emit('data', chunk)`. The engine compiles `emit` for all names and listeners at once,
 * so the busiest event gets a call site of its own.
 * @param {Emitter} emitter @param {unknown} chunk
 */
function emitData(emitter, chunk) {
  const listener = emitter.emit === emit ? emitter._events?.data : undefined;
  if (typeof listener !== 'function') return void emitter.emit('data', chunk);
  const result = listener.call(emitter, chunk);
  if (result != null && emitter[kCapture])
    failures().capture(emitter, kCapture, result, 'data', [chunk]);
}

module.exports = { emit, emitData, errorMonitor, kCapture };
