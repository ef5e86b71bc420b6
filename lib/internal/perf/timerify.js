'use strict';

const { publishSpan } = require('internal/perf/publish');
const { validateFunction, validateObject } = require('internal/validate');

const { nowMs } = binding('clock');

/** @param {AnyFunction} timed @param {{ histogram?: any }} options */
function timerify(timed, options = {}) {
  validateFunction(timed, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined) {
    require('internal/perf/histogram').validateRecordable(histogram, 'options.histogram');
  }

  /** @this {unknown} @param {unknown[]} args */
  function timerified(...args) {
    const startTime = nowMs();
    const finish = () => {
      histogram?.record(Math.max(1, Math.ceil((nowMs() - startTime) * 1e6)));
      publishSpan('function', timed.name, startTime, args);
    };
    const result = new.target ? Reflect.construct(timed, args) : timed.apply(this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
    finish();
    return result;
  }

  return Object.defineProperties(timerified, {
    length: { value: timed.length, enumerable: true },
    name: { value: `timerified ${timed.name}`, enumerable: true },
  });
}

module.exports = { timerify };
