'use strict';
// process.on('SIG...') and process.kill.

const { Handle } = require('internal/handle');
const { signals, unknownSignal } = require('internal/signal_numbers');

const native = binding('signal');
/** @type {any} */
const process = require('process');

/** @param {number} errno @param {string} syscall */
const errnoError = (errno, syscall) => require('internal/system_errors').errnoError(errno, syscall);

class SignalHandle extends Handle {
  /** @param {string} name */
  constructor(name) {
    super();
    this.name = name;
    this.box = native.create(this);
    this.unref();
  }

  /** @param {number} number */
  onSignal(number) {
    process.emit(this.name, this.name, number);
  }
}

/** @type {Map<unknown, SignalHandle>} */
const handles = new Map();

/** @param {string} name an event that is about to get a listener */
function listenIfSignal(name) {
  if (!(name in signals) || handles.has(name)) return;
  const handle = new SignalHandle(name);
  const status = native.start(handle.box, signals[name]);
  if (status < 0) {
    handle.close();
    throw errnoError(status, 'uv_signal_start');
  }
  handles.set(name, handle);
}

/** @param {string} name an event that has lost a listener */
function stopIfUnheard(name) {
  if (process.listenerCount(name) > 0) return;
  handles.get(name)?.close();
  handles.delete(name);
}

/** @param {any} pid @param {any} [signal] */
function kill(pid, signal) {
  if (pid == null || Number(pid) !== (pid | 0)) {
    throw require('internal/errors').invalidArgType('pid', 'number', pid);
  }
  const number = signal === (signal | 0) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) throw unknownSignal(signal);
  const status = process._kill(pid, number);
  if (status) throw errnoError(status, 'kill');
  return true;
}

/** Programs replace this to watch `kill`. @param {number | string} pid @param {number} number */
const _kill = (pid, number) => native.kill(Number(pid), number);

module.exports = { _kill, kill, listenIfSignal, stopIfUnheard };
