'use strict';
// The members of `process` that serve debuggers and reports.

const { requireBuiltin } = require('internal/builtins');
const { defineMissing } = require('internal/errors');

function sharedObjects() {
  const maps = requireBuiltin('fs').readFileSync('/proc/self/maps', 'utf8');
  return [...new Set(maps.match(/\/.*\.so(?:\.\d+)*$/gm))];
}

/** Packages read this to learn which C library they run on. */
function getReport() {
  const process = require('process');
  const os = requireBuiltin('os');
  const header = {
    event: 'JavaScript API',
    trigger: 'GetReport',
    dumpEventTime: new Date().toISOString(),
    processId: process.pid,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    glibcVersionRuntime: binding('process').glibcVersion(),
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    osName: os.type(),
    osRelease: os.release(),
    osVersion: os.version(),
    osMachine: os.machine(),
    host: os.hostname(),
  };
  return { header, sharedObjects: sharedObjects() };
}

module.exports = {
  report: { getReport },
  finalization: {},
  _preload_modules: [...(binding('startup').flags.require ?? [])],
  /** @param {...unknown} args */
  _rawDebug(...args) {
    binding('stdio').writeLine(2, require('internal/util/format').formatList(undefined, args));
  },
  /** @param {boolean} enabled */
  setSourceMapsEnabled(enabled) {
    const options = { nodeModules: enabled, generatedCode: enabled };
    require('internal/source/map_support').setSourceMapsSupport(enabled, options);
  },
};
for (const name of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(module.exports.report, name, {
    enumerable: true,
    get: () => false,
    set(isOn) {
      if (isOn) throw require('internal/errors').notImplemented(`process.report.${name}`);
    },
  });
}
defineMissing(module.exports.report, 'process.report', ['writeReport']);
defineMissing(module.exports.finalization, 'process.finalization', [
  'register',
  'registerBeforeExit',
  'unregister',
]);
