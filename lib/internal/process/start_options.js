'use strict';
// The seldom-used options that change something once, before the program starts.

const { flags, isWorker } = binding('startup');

/** @param {'delete' | 'throw'} mode */
function disableProto(mode) {
  Reflect.deleteProperty(Object.prototype, '__proto__');
  if (mode === 'delete') return;
  const refuse = () => {
    const message =
      'Accessing Object.prototype.__proto__ has been disallowed with --disable-proto=throw';
    throw Object.assign(new Error(message), { code: 'ERR_PROTO_ACCESS' });
  };
  const accessor = { get: refuse, set: refuse, configurable: true };
  Object.defineProperty(Object.prototype, '__proto__', accessor);
}

function traceExit() {
  const process = require('process');
  const { reallyExit } = process;
  process.reallyExit = function traced(/** @type {number} */ status) {
    const place = { stack: '' };
    Error.captureStackTrace(place, traced);
    const heading = `(node:${process.pid}) WARNING: Exited the environment with code ${status}`;
    process.stderr.write(`${place.stack.replace(/^.*/, heading)}\n`);
    reallyExit(status);
  };
}

/** Of several, the one that allows most wins, as in Node. */
function setTlsDefaults() {
  const min = ['1.0', '1.1', '1.2', '1.3'].find((version) => flags[`tls-min-v${version}`]);
  const max = ['1.3', '1.2'].find((version) => flags[`tls-max-v${version}`]);
  const tls = require('tls');
  if (min) tls.DEFAULT_MIN_VERSION = `TLSv${min.replace('.0', '')}`;
  if (max) tls.DEFAULT_MAX_VERSION = `TLSv${max}`;
  if (flags['tls-cipher-list']) tls.DEFAULT_CIPHERS = flags['tls-cipher-list'];
}

/** @param {string[]} names */
function removeGlobals(...names) {
  for (const name of names) Reflect.deleteProperty(globalThis, name);
}

function applyStartOptions() {
  if (flags.title !== undefined && !isWorker) require('process').title = flags.title;
  if (flags['openssl-legacy-provider'] && !isWorker) binding('legacy_provider').load();
  if (flags['trace-exit']) traceExit();
  if (Object.keys(flags).some((name) => name.startsWith('tls-'))) setTlsDefaults();
  if (flags['no-experimental-global-navigator']) removeGlobals('navigator', 'Navigator');
  if (flags['no-experimental-websocket']) removeGlobals('WebSocket', 'CloseEvent');
  if (flags['disable-proto']) disableProto(flags['disable-proto']);
}

module.exports = { applyStartOptions };
