'use strict';
// Finds the line at which a listener of 'unhandledRejection' makes the next one. It looks at one
// round after each sample, so nothing is paid until a drain has gone on for long.

const { samplesAsked } = require('internal/doctor/chains');

const { REJECTIONS, currentPlace, definePlace, noteQueuer } = binding('doctor');
const { apply, getOwnPropertyDescriptor } = Reflect;
const EnginePromise = Promise;

let asked = 0;
/** The round that is being looked at. @type {{ reason: unknown, stop: () => number } | undefined} */
let round;

/** For one call. @returns {() => number} which ends the watch, and gives the place of that call */
function watchNextReject() {
  const { value: original, writable } = getOwnPropertyDescriptor(EnginePromise, 'reject') ?? {};
  let place = 0;
  function stop() {
    if (EnginePromise.reject === reject) Reflect.set(EnginePromise, 'reject', original);
    return place;
  }
  /** @this {unknown} @param {unknown} reason */
  function reject(reason) {
    place = currentPlace();
    stop();
    return apply(/** @type {AnyFunction} */ (original), this, [reason]);
  }
  if (writable) Reflect.set(EnginePromise, 'reject', reject);
  return stop;
}

/** Where it was made, which is mostly where it was thrown. @param {unknown} error */
function placeOfError(error) {
  const site = error instanceof Error && require('internal/stack').originOf(error);
  const written = site && require('internal/call_site').placeOfSite(site);
  if (!site || !written) return 0;
  const place = require('internal/source/user_places').userPlaceOf(written);
  const frame = require('internal/record/stacks').framePlace(written.script, written.file, place);
  return definePlace(site.getFunctionName() ?? '', frame);
}

/** @type {import('internal/record/hooks').Tracer['noteError']} */
function noteError(origin, reason) {
  if (origin !== 'unhandledRejection') return;
  if (round !== undefined) {
    noteQueuer(round.stop() || (reason === round.reason ? 0 : placeOfError(reason)), REJECTIONS);
    round = undefined;
  } else if (samplesAsked() !== asked) {
    asked = samplesAsked();
    round = { reason, stop: watchNextReject() };
  }
}

module.exports = { noteError };
