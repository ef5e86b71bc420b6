'use strict';
// Loaded before the program, when it is traced.

const { offerProbes } = require('internal/probes/realms');
const { scripts } = require('internal/source/scripts');
const { isInPackage, mayBeUsers } = require('internal/source/user_places');
const { exceptionProbes, noteError } = require('internal/trace/exceptions');
const { defineFiles } = require('internal/trace/files');
const hooks = require('internal/record/hooks');
const jobs = require('internal/trace/jobs');

const trace = binding('trace');

/** @type {import('internal/record/hooks').Tracer['addProbes']} */
function addProbes(source, name, type) {
  const script = /** @type {import('internal/source/scripts').Script} */ (scripts.get(name));
  if (!mayBeUsers(script) && !(trace.hasPackageCalls && isInPackage(name))) return undefined;
  if (!trace.hasCalls) return void defineFiles(script);
  return require('internal/probes/text').probe(source, type, (program, text) => {
    const original = defineFiles(script);
    require('internal/trace/probes').addProbes(
      program,
      text,
      trace.defineFunction,
      original,
      script.functionName,
    );
  });
}

jobs.install();
offerProbes((RealmPromise) => {
  jobs.watchThen(RealmPromise);
  const { enter, line, leave, resume, pauseAtYield } = trace;
  const probes = {
    ...{ enter, line, leave, resume, yield: pauseAtYield, await: jobs.awaitProbe(RealmPromise) },
    ...exceptionProbes,
    carried: 0,
    /** Takes a call's token into a `with`. @param {number} token @param {unknown} object */
    carry: (token, object) => ((probes.carried = token), object),
  };
  return probes;
});
hooks.pageWatchers.push({
  documentMade: (document) => require('internal/trace/page/setup').tracePage(document),
});
hooks.tracer = {
  addProbes,
  channels: require('internal/trace/channels'),
  noteError,
  nameCallback: (callback) => trace.nameCallback(jobs.nameOf(callback)),
  wrapMicrotask: jobs.wrapMicrotask,
  wrapTick: jobs.wrapTick,
  beginTick: trace.beginTick,
};
