'use strict';
// Loaded before the program, when the doctor watches it.

const awaits = require('internal/doctor/awaits');
const buffers = require('internal/doctor/buffers');
const chains = require('internal/doctor/chains');
const { extentsOf } = require('internal/doctor/extents');
const { filling, noteListeners } = require('internal/doctor/leaks');
const queues = require('internal/doctor/queues');
const { noteError } = require('internal/doctor/rejections');
const { defineFile } = require('internal/doctor/sites');
const unread = require('internal/doctor/unread');
const waiting = require('internal/doctor/waiting');
const { offerProbes } = require('internal/probes/realms');
const { scripts } = require('internal/source/scripts');
const { mayBeUsers } = require('internal/source/user_places');
const hooks = require('internal/record/hooks');
const { useExtents } = require('internal/record/stacks');

const doctor = binding('doctor');
const { apply } = Reflect;

const MAY_NEED_PROBES =
  /\bawait\b|\b(?:while\s*|shift|splice|pop|push|set|add|unshift)\(|\]\s*[?|]*=|;\s*;|;.{0,80}(?:\.now|new Date|hrtime)\b/;
const MAY_WAIT = /\.(?:then|query|connect)\(|acquire|release|[lL]ock\(|[lL]imit/;
const MAY_SPIN = /\bwhile ?\(.{0,40}\b(?:Date|performance)\.now\(/;
/** Parsing a large file of a package would cost more than it could tell. */
const LARGEST_PACKAGE_FILE = 20_000;
let fileCount = 0;

/** @type {import('internal/record/hooks').Tracer['addProbes']} */
function addProbes(source, name, type) {
  const script = /** @type {import('internal/source/scripts').Script} */ (scripts.get(name));
  const isPackage = !mayBeUsers(script);
  if (isPackage && source.length > LARGEST_PACKAGE_FILE) return undefined;
  const signs = isPackage ? [MAY_SPIN] : [MAY_NEED_PROBES, MAY_WAIT];
  if (!signs.some((sign) => sign.test(source))) return undefined;
  const file = fileCount++;
  const probed = require('internal/source/cache').cached(
    `doctor ${type} ${file} ${isPackage}`,
    source,
    () => require('internal/doctor/probes').withProbes(source, type, file, isPackage),
  );
  if (probed === null) return undefined;
  defineFile(file, script, probed.sites);
  return probed.text;
}

/** The engine sleeps in it, where no sample reaches. */
function watchAtomicsWait() {
  const { wait: engineWait } = Atomics;
  /** @param {unknown} array @param {unknown} index @param {unknown} value @param {unknown} timeout */
  const wait = (array, index, value, timeout) => {
    doctor.noteBlockingCall(true);
    try {
      return apply(engineWait, Atomics, [array, index, value, timeout]);
    } finally {
      doctor.noteBlockingCall(false);
    }
  };
  Reflect.set(Atomics, 'wait', wait);
}

/** These return with no look at the watchdog, so their time would go to the line after them. */
function sampleAfterBuiltins() {
  const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
  const { sort: engineSort } = typedArray;
  const { stringify: engineStringify } = JSON;
  const replacements = {
    /** @param {unknown} value @param {unknown} [replacer] @param {string | number} [space] */
    stringify(value, replacer, space) {
      const asked = chains.samplesAsked();
      const text = engineStringify(value, /** @type {string[]} */ (replacer), space);
      if (chains.samplesAsked() !== asked) doctor.askSample();
      return text;
    },
    /** @this {unknown} @param {unknown} compare */
    sort(compare) {
      const asked = chains.samplesAsked();
      apply(engineSort, this, [compare]);
      if (chains.samplesAsked() !== asked) doctor.askSample();
      return this;
    },
  };
  JSON.stringify = replacements.stringify;
  typedArray.sort = replacements.sort;
}

useExtents(extentsOf);
watchAtomicsWait();
sampleAfterBuiltins();
offerProbes((RealmPromise) =>
  Object.assign(awaits.probesFor(RealmPromise), {
    ...queues,
    ...waiting,
    filling,
    spin: doctor.probeSpin,
  }),
);
hooks.doctor = { ...buffers, ...unread, noteListeners };
hooks.tracer = {
  addProbes,
  nameCallback() {},
  noteError,
  wrapMicrotask: chains.wrapMicrotask,
  wrapTick: chains.wrapTick,
};
