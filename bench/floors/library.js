// Runs a workload on the bare engine with the JavaScript of lib/ and none of rondo's C.
// That is enough for streams, which need only a queue of ticks.
// usage: bench-bare-engine library.js LIB WORKLOAD
/* global host */
const [, lib, workload] = host.args;
let ticks = [];

/** Those here from the start stand in for modules that have bindings. */
const modules = {
  'internal/builtins': { exports: { isLoaded: (id) => id in modules } },
  'internal/source/functions': { exports: { asNative() {} } },
  'internal/ticks': {
    exports: { nextTick: (callback, a, b, c) => void ticks.push(callback, a, b, c) },
  },
};

function load(id) {
  if (modules[id] === undefined) {
    const module = (modules[id] = { exports: {} });
    host.compile(`${lib}/${id}.js`, 'exports, require, module')(module.exports, load, module);
  }
  return modules[id].exports;
}

host.compile(workload, 'require')((name) => load(name.replace('node:', '')));
while (ticks.length > 0) {
  const due = ticks;
  ticks = [];
  for (let i = 0; i < due.length; i += 4) due[i](due[i + 1], due[i + 2], due[i + 3]);
}
