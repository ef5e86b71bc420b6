'use strict';
// --trace-env and --trace-sync-io.

const process = require('process');
const { requireBuiltin } = require('internal/builtins');

const { writeLine } = binding('stdio');

/** @param {string} heading @param {AnyFunction} [from] prints the stack of its caller too */
function report(heading, from) {
  const place = { stack: '' };
  if (from !== undefined) Error.captureStackTrace(place, from);
  writeLine(2, heading + String(place.stack).replace(/^.*/, ''));
}

/** @param {boolean} showsStacks */
function traceEnv(showsStacks) {
  const verbs = {
    get: 'get',
    set: 'set',
    defineProperty: 'set',
    has: 'query',
    getOwnPropertyDescriptor: 'query',
    deleteProperty: 'delete',
    ownKeys: 'enumerate environment variables',
  };
  const traps = Object.entries(verbs).map(([name, verb]) => {
    /** @param {object} env @param {unknown} key @param {unknown} value */
    function trap(env, key, value) {
      const subject = typeof key === 'string' ? ` ${JSON.stringify(key)}` : '';
      if (typeof key !== 'symbol')
        report(`[--trace-env] ${verb}${subject}`, showsStacks ? trap : undefined);
      return Object(Reflect)[name](env, key, value);
    }
    return [name, trap];
  });
  process.env = new Proxy(process.env, Object.fromEntries(traps));
}

function traceSyncCalls() {
  const { state } = require('internal/lifecycle');
  const { nodeTiming } = require('internal/perf/loop_timing');
  let isInside = false;
  /** @type {ProxyHandler<AnyFunction>} */
  const handler = {
    apply: function traced(call, self, args) {
      if (isInside || state.exiting || nodeTiming.loopStart < 0)
        return Reflect.apply(call, self, args);
      report(
        `(node:${process.pid}) WARNING: Detected use of sync API\n    at ${call.name}`,
        traced,
      );
      isInside = true;
      try {
        return Reflect.apply(call, self, args);
      } finally {
        isInside = false;
      }
    },
  };
  for (const module of ['fs', 'child_process', 'crypto', 'zlib'].map(requireBuiltin)) {
    for (const name of Object.keys(module).filter((key) => key.endsWith('Sync') && module[key]))
      Reflect.set(module, name, new Proxy(module[name], handler));
  }
}

module.exports = { traceEnv, traceSyncCalls };
