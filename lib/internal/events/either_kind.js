'use strict';
// The functions of node:events that take an EventEmitter or an EventTarget.

const EventEmitter = require('events');
const { invalidArgType } = require('internal/errors');
const { validateNumber } = require('internal/validate');

/** The listener table of what must be an EventTarget. @param {unknown} target @param {string} name */
function tableOf(target, name) {
  const table = require('internal/web/event_target').listenerTableOf(target);
  if (table === undefined) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], target);
  return table;
}

/** @param {any} source @param {string} type @returns {unknown[]} */
function getEventListeners(source, type) {
  if (typeof source?.listeners === 'function') return source.listeners(type);
  return tableOf(source, 'emitter').callbacks(type);
}

/** @param {any} source @param {string} type @returns {number} */
function listenerCount(source, type) {
  if (typeof source?.listenerCount === 'function') return source.listenerCount(type);
  return tableOf(source, 'emitter').count(type);
}

/** @param {any} source @returns {number} */
function getMaxListeners(source) {
  if (typeof source?.getMaxListeners !== 'function') return tableOf(source, 'emitter').limit;
  return EventEmitter.prototype.getMaxListeners.call(source);
}

/** @param {number} limit @param {any[]} sources with none, the default is set */
function setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...sources) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const source of sources) {
    if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
    else tableOf(source, 'eventTargets').setLimit(limit);
  }
}

module.exports = { getEventListeners, getMaxListeners, listenerCount, setMaxListeners };
