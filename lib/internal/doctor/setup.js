'use strict';
// Loaded before the program, when the doctor watches it.

const awaits = require('internal/doctor/awaits');
const buffers = require('internal/doctor/buffers');
const chains = require('internal/doctor/chains');
const { defineFile } = require('internal/doctor/sites');
const { PROBES, hideProbesFromToString } = require('internal/rewrite/probe_text');
const hooks = require('internal/trace/hooks');

const doctor = binding('doctor');
const { apply } = Reflect;

const MAY_NEED_PROBES =
  /\bawait\b|\b(?:while\s*|shift|splice)\(|;\s*;|;.{0,80}(?:\.now|new Date|hrtime)\b/;
let fileCount = 0;

/** @type {import('internal/trace/hooks').Tracer['addProbes']} */
function addProbes(source, name, type) {
  if (name.includes('/node_modules/') || !MAY_NEED_PROBES.test(source)) return undefined;
  const file = fileCount++;
  const probed = require('internal/rewrite/cache').cached(`doctor ${type} ${file}`, source, () =>
    require('internal/rewrite/doctor_probes').rewriteWithProbes(source, type, file),
  );
  if (probed === null) return undefined;
  defineFile(file, name, probed.sites);
  return probed.result;
}

/** @param {AnyFunction} callback */
function keepOrigin(callback) {
  const place = doctor.currentPlace();
  return (/** @type {unknown[]} */ ...args) => {
    doctor.lendOrigin(place);
    try {
      apply(callback, undefined, args);
    } finally {
      doctor.lendOrigin(0);
    }
  };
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

doctor.setCollector(awaits.collectUnsettled);
watchAtomicsWait();
hideProbesFromToString();
const probes = Object.assign(awaits.probes, { pushed: buffers.probePush, spin: doctor.probeSpin });
Object.defineProperty(globalThis, PROBES, { value: probes });
hooks.doctor = {
  keepOrigin,
  noteFullWrite: buffers.noteFullWrite,
  watchPushes: buffers.watchPushes,
};
hooks.tracer = {
  addProbes,
  nameCallback() {},
  noteError() {},
  wrapMicrotask: chains.wrapMicrotask,
  wrapTick: chains.wrapTick,
};
