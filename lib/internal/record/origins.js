'use strict';
// Loaded before the program, when anything watches it. What a tick makes is put down to the line
// that queued the tick.

const hooks = require('internal/record/hooks');

const { currentOrigin, setTickOrigin } = binding('origins');
const { apply } = Reflect;

/**
 * Taking a stack costs as much as hundreds of ticks. So it is done for the first ticks, with which a
 * program sets itself up, and then where lib/ knows that a tick will make a handle or a request.
 */
let ticksToFollow = 2000;

function followNextTick() {
  ticksToFollow ||= 1;
}

/** @param {AnyFunction} callback @returns {AnyFunction} */
function withOrigin(callback) {
  const origin = currentOrigin();
  ticksToFollow--;
  return (...args) => {
    setTickOrigin(origin);
    apply(callback, undefined, args);
  };
}

/** @param {AnyFunction} callback */
function wrapTick(callback) {
  const traced = hooks.tracer === undefined ? callback : hooks.tracer.wrapTick(callback);
  return ticksToFollow > 0 ? withOrigin(traced) : traced;
}

require('internal/record/stacks').serveStacks();
hooks.origins = { followNextTick, wrapTick };
