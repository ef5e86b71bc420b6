'use strict';
// Tells the trace of exceptions: where they are thrown and caught, and those that nothing catches.

const { userPlaceOf } = require('internal/source/user_places');
const { defineFiles } = require('internal/trace/files');
const { nameOf } = require('internal/trace/jobs');
// Loaded now, as the first exception may come when the stack is full.
const { isNativeError } = require('util/types');

const trace = binding('trace');

const { getOwnPropertyDescriptor, getPrototypeOf } = Reflect;

/** Runs none of the program's code. @param {unknown} thrown */
function describe(thrown) {
  if (Object(thrown) !== thrown) return String(thrown);
  if (!isNativeError(thrown))
    return require('util').inspect(thrown, { customInspect: false, depth: 0, showProxy: true });
  const message = getOwnPropertyDescriptor(Object(thrown), 'message')?.value;
  return `${nameOf(getPrototypeOf(Object(thrown))?.constructor)}: ${typeof message === 'string' ? message : ''}`;
}

/** A file that cannot be parsed has had no probes, so it is new to the trace. @param {object} error */
function placeOfError(error) {
  const fault = require('internal/source/syntax_error').faultPlaces.get(error);
  if (fault) return defineFiles(fault.script).placeAt(fault.line, fault.column);
  const site = require('internal/stack').originOf(error);
  const written = require('internal/call_site').placeOfSite(site);
  const place = written && userPlaceOf(written);
  return place && [trace.defineFile(place.file, undefined), place.line, place.column];
}

/** @type {import('internal/record/hooks').Tracer['noteError']} */
function noteError(origin, error, isHandled) {
  const [file, line, column] = (Object(error) === error && placeOfError(Object(error))) || [
    0, 0, 0,
  ];
  trace.noteError(origin, describe(error), isHandled, file, line, column);
}

/** Makes a probe that returns what was thrown.
 * @param {(token: number, message: string, isAsync: boolean) => void} note */
function passingOn(note) {
  /** @param {number} token @param {unknown} thrown */
  return (token, thrown, isAsync = false) => {
    try {
      note(token, describe(thrown), isAsync);
    } catch {
      // The stack is full, and the program must get its own exception.
    }
    return thrown;
  };
}

const exceptionProbes = {
  throw: passingOn(trace.noteThrow),
  meet: passingOn(trace.meetException),
  fail: passingOn(trace.fail),
  catch: trace.noteCatch,
};

module.exports = { exceptionProbes, noteError };
