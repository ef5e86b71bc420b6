'use strict';
// The objects behind the timers and immediates that C knows by slot. See src/runtime/tasks.h.

const hooks = require('internal/record/hooks');

const scope = binding('scope');
const { next } = binding('tasks');

const CAUSE = Symbol('cause');
const RUN = Symbol('run');
const SLOT = Symbol('slot');
const NO_SLOT = -1;

/** @type {any[]} */
const bySlot = [];

function runTasks() {
  for (let slot = next(); slot !== NO_SLOT; slot = next()) {
    const task = bySlot[slot];
    bySlot[slot] = undefined;
    task[SLOT] = NO_SLOT;
    hooks.causes?.enter(task[CAUSE]);
    task[RUN]();
    hooks.causes?.leave();
  }
}

scope.setHook(scope.RUN_TASKS, runTasks);

module.exports = { CAUSE, NO_SLOT, RUN, SLOT, bySlot };
