'use strict';
// --trace-env.

const process = require('process');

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

module.exports = { traceEnv };
