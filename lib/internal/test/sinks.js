'use strict';
// Connects events to the reporters and destinations that the command line names.

const { flags } = binding('startup');
const { invalidArgValue } = require('internal/errors');
const { formats } = require('internal/test/formats');
const { streamShowsColors } = require('internal/util/colors');
/** @type {any} */
const process = require('process');

/** @typedef {import('internal/test/report').Sink} Sink */

/** Writes are synchronous, so a report made at exit is whole. @param {string} name */
function openDestination(name) {
  if (name === 'stdout' || name === 'stderr') {
    const stream = process[name];
    return { write: stream.write.bind(stream), colors: streamShowsColors(stream) };
  }
  const { openSync, writeFileSync } = /** @type {any} */ (require('fs'));
  const fd = openSync(name, 'w');
  return { write: (/** @type {string} */ text) => writeFileSync(fd, text), colors: false };
}

/** @param {string} specifier @param {any} events @param {AnyFunction} write */
async function runReporterModule(specifier, events, write) {
  const loaded = await require('internal/esm/loader').dynamicImport(specifier, '[reporter]');
  const exported = loaded.default ?? loaded;
  const reporter = exported.prototype?.pipe ? new exported() : exported;
  for await (const text of events.compose(reporter)) write(text);
}

/** @param {string} name @param {string} destination @returns {Sink} */
function createSink(name, destination) {
  const { write, colors } = openDestination(destination);
  if (Object.hasOwn(formats, name)) {
    const format = formats[name](colors);
    const put = (/** @type {string} */ text) => text && write(text);
    return { write: (event) => put(format.event(event)), end: () => put(format.end()) };
  }
  const events = require('internal/test/run').createEventStream();
  const done = runReporterModule(name, events, write).catch((error) => {
    require('internal/fatal_error').printFatalError(error);
    process.exit(7);
  });
  return { write: (event) => events.push(event), end: () => (events.push(null), done) };
}

/** @returns {Sink} */
function sinkFromFlags() {
  /** @type {string[]} */
  const names = flags['test-reporter'] ?? ['spec'];
  const destinations = flags['test-reporter-destination'] ?? ['stdout'];
  if (names.length !== destinations.length) {
    const reason = "must match the number of specified '--test-reporter-destination'";
    throw invalidArgValue('--test-reporter', names, reason);
  }
  const sinks = names.map((name, i) => createSink(name, destinations[i]));
  return {
    write: (event) => sinks.forEach((sink) => sink.write(event)),
    end: () => Promise.all(sinks.map((sink) => sink.end())),
  };
}

module.exports = { sinkFromFlags };
