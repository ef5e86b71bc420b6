'use strict';
// --trace-sync-io. Node warns where its native code does at once what it could do in the pool,
// whatever the function that led there is named.

const process = require('process');
const { requireBuiltin } = require('internal/builtins');
const { state } = require('internal/lifecycle');

const { writeLine } = binding('stdio');

/** These use `fs` for what Node does natively. */
const OWN_CALLER = /^\n.*\bnode:(internal\/)?(assert|dgram|net|process|tls|tty)\b/;

/** @typedef {'warns' | 'hides' | 'names'} Role `names` leaves it to what is called inside */
/** @typedef {(args: unknown[]) => boolean} Filter */

/** The outermost call in progress. @type {{ name: string, trap: AnyFunction, hasWarned?: boolean } | undefined} */
let entry;
let isHidden = false;

/** @param {AnyFunction} trap */
function warn(trap) {
  if (state.exiting || require('internal/perf/loop_timing').nodeTiming.loopStart < 0) return;
  const place = { stack: '' };
  Error.captureStackTrace(place, entry?.trap ?? trap);
  const callers = String(place.stack).replace(/^.*/, '');
  if (entry && (entry.hasWarned || OWN_CALLER.test(callers))) return;
  if (entry) entry.hasWarned = true;
  const first = entry ? `\n    at ${entry.name}` : '';
  writeLine(2, `(node:${process.pid}) WARNING: Detected use of sync API${first}${callers}`);
}

/** @param {object} owner @param {string} name @param {Role} role @param {Filter} [applies] */
function intercept(owner, name, role, applies = () => true, isPublic = true) {
  /** @param {AnyFunction} call @param {unknown} self @param {unknown[]} args */
  function trap(call, self, args) {
    if (isHidden || !applies(args)) return Reflect.apply(call, self, args);
    const outer = entry;
    if (isPublic) entry ??= { name, trap };
    isHidden = role !== 'names';
    try {
      if (role === 'warns') warn(trap);
      return Reflect.apply(call, self, args);
    } finally {
      [entry, isHidden] = [outer, false];
    }
  }
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply: trap }));
}

/** @param {object} owner @param {string} name of a function that programs do not see @param {Filter} [applies] */
const warnInside = (owner, name, applies) => intercept(owner, name, 'warns', applies, false);

/** @param {object} module */
const syncNames = (module) =>
  Object.keys(module).filter((name) => name.endsWith('Sync') && Reflect.get(module, name));

/** @type {Filter} */
const hasNoCallback = (args) => !args.some((arg) => typeof arg === 'function');
/** @type {Filter} */
const readsUtf8 = ([, options]) => ['utf8', 'utf-8'].includes(Object(options).encoding ?? options);

function traceFiles() {
  const fs = requireBuiltin('fs');
  warnInside(requireBuiltin('internal/fs/plan').Call.prototype, 'send', hasNoCallback);
  warnInside(requireBuiltin('internal/modules/files'), 'realPath');
  // Node has short cuts for these, which do not warn.
  for (const name of ['existsSync', 'opendirSync', 'openAsBlob']) intercept(fs, name, 'hides');
  intercept(fs, 'readFileSync', 'hides', readsUtf8);
  for (const name of syncNames(fs)) intercept(fs, name, 'names');
  if (binding('startup').isWorker) return;
  for (const output of [process.stdout, process.stderr])
    if (!('_handle' in output)) warnInside(output, '_write');
}

function traceSyncCalls() {
  traceFiles();
  for (const module of ['child_process', 'crypto', 'zlib'].map(requireBuiltin))
    for (const name of syncNames(module)) intercept(module, name, 'warns');
  for (const name of ['sign', 'verify', 'diffieHellman', 'encapsulate', 'decapsulate'])
    intercept(requireBuiltin('crypto'), name, 'warns', hasNoCallback);
  warnInside(
    binding('random'),
    'fill',
    (args) => hasNoCallback(args) && Object(args[0]).byteLength > 0,
  );
}

module.exports = { traceSyncCalls };
