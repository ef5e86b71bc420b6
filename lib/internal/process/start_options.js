'use strict';
// The seldom-used options that change something once, before the program starts.

const { flags, isWorker } = binding('startup');

/** @param {typeof globalThis} realm @param {'delete' | 'throw'} mode */
function disableProto({ Object: { prototype }, Error }, mode) {
  Reflect.deleteProperty(prototype, '__proto__');
  if (mode === 'delete') return;
  const refuse = () => {
    const message =
      'Accessing Object.prototype.__proto__ has been disallowed with --disable-proto=throw';
    throw Object.assign(new Error(message), { code: 'ERR_PROTO_ACCESS' });
  };
  Object.defineProperty(prototype, '__proto__', { get: refuse, set: refuse, configurable: true });
}

/** Of what --harmony adds to Node, the engine lacks only immutable buffers. @param {typeof globalThis} realm */
function nameStagedFeatures({ ArrayBuffer: { prototype } }) {
  for (const name of ['transferToImmutable', 'sliceToImmutable']) {
    const value = () => {
      throw require('internal/errors').notImplemented(`ArrayBuffer.prototype.${name}`);
    };
    if (!(name in prototype))
      Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

/** The options that hold in each `vm` context too. @param {typeof globalThis} realm */
function applyToRealm(realm) {
  if (flags.harmony) nameStagedFeatures(realm);
  if (flags['disable-proto']) disableProto(realm, flags['disable-proto']);
}

function refuseTwoStores() {
  binding('stdio').writeLine(
    2,
    'rondo: either --use-openssl-ca or --use-bundled-ca can be used, not both',
  );
  require('process').exit(9);
}

function deprecateBinding() {
  const process = require('process');
  const message = 'process.binding() is deprecated. Use the public modules.';
  process.binding = require('internal/util/deprecate').deprecate(
    process.binding,
    message,
    'DEP0111',
  );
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
  if (flags['tls-min-v1.3'] && flags['tls-max-v1.2']) {
    binding('stdio').writeLine(2, 'rondo: give --tls-min-v1.3 or --tls-max-v1.2, not both');
    require('process').exit(9);
  }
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
  if (flags['use-openssl-ca'] && flags['use-bundled-ca']) refuseTwoStores();
  if (flags.title !== undefined && !isWorker) require('process').title = flags.title;
  if (flags['openssl-legacy-provider'] && !isWorker) binding('legacy_provider').load();
  if (flags['trace-exit']) traceExit();
  if (flags['trace-sync-io']) require('internal/process/sync_io').traceSyncCalls();
  if (flags['trace-env'] || flags['trace-env-js-stack'])
    require('internal/process/tracing_options').traceEnv(Boolean(flags['trace-env-js-stack']));
  if (Object.keys(flags).some((name) => name.startsWith('tls-'))) setTlsDefaults();
  if (flags['no-experimental-global-navigator']) removeGlobals('navigator', 'Navigator');
  if (flags['no-experimental-websocket']) removeGlobals('WebSocket', 'CloseEvent');
  if (flags['pending-deprecation']) deprecateBinding();
  applyToRealm(globalThis);
}

module.exports = { applyStartOptions, applyToRealm };
