'use strict';
// The ids of async_hooks: which resource is running, and which made it. Sources get ids from the
// moment that a program enables a hook or asks for one; see causes.js for where they call.

const $async$ = require('internal/context/awaits');
const causes = require('internal/context/causes');
const { emit, emitInit, isHeard } = require('internal/context/listeners');
const { RUN, bySlot } = require('internal/tasks');

const { addImmediateAhead } = binding('tasks');
const scope = binding('scope');
const running = new Int32Array(scope.flags, 8, 1);
// As in src/runtime/scope.h.
const [RUNNING_SCRIPT, RUNNING_MICROTASKS] = [0, 2];

/** @typedef {{ id: number, triggerId: number, object: object }} Execution */
/** @typedef {Execution & { type: string, context: typeof $async$.current, hasEnded: boolean }} Resource */

const topLevel = {};
/** @type {Execution} */
const SCRIPT = { id: 1, triggerId: 0, object: topLevel };
/** @type {Execution} */
const NO_RESOURCE = { id: 0, triggerId: 0, object: topLevel };

let lastId = 1;
/** Those that are running, innermost last. @type {Resource[]} */
let stack = [];
/** Stands for the running callback, if its source is older than the ids. @type {Execution | undefined} */
let older;
/** The ids that destroy hooks have yet to hear of. @type {number[]} */
let ended = [];
/** @type {string | undefined} */
let nextType;
/** What triggers new resources, in place of the running one. @type {number | undefined} */
let nextTriggerId;
/** @type {WeakMap<object, number>} */
const handleIds = new WeakMap();
/** A socket's or a server's, which stays its trigger once closed. @type {WeakMap<object, object>} */
const lastHandles = new WeakMap();

/** @type {FinalizationRegistry<number>} */
const collected = new FinalizationRegistry((id) => queueEnd(id));

/** @returns {Execution} */
function current() {
  if (stack.length > 0) return stack[stack.length - 1];
  if (running[0] === RUNNING_SCRIPT) return SCRIPT;
  if (running[0] === RUNNING_MICROTASKS) return NO_RESOURCE;
  causes.follow();
  return (older ??= { id: ++lastId, triggerId: 0, object: {} });
}

/** Hooks are not told yet. @param {string} type @param {object} object @returns {Resource} */
const create = (type, object, triggerId = nextTriggerId ?? current().id) => ({
  id: ++lastId,
  triggerId,
  object,
  type,
  context: $async$.current,
  hasEnded: false,
});

/** @param {string} type @param {object} object @param {number} [triggerId] */
function begin(type, object, triggerId) {
  const resource = create(type, object, triggerId);
  emitInit(resource);
  return resource;
}

function reportEnded() {
  older = NO_RESOURCE;
  while (ended.length > 0) {
    const ids = ended;
    ended = [];
    for (const id of ids) emit('destroy', id);
  }
  older = undefined;
}

const REPORT = { [RUN]: reportEnded };

/** As in Node, hooks hear of it at the start of the next check phase. @param {number} id */
function queueEnd(id) {
  if (isHeard('destroy') && ended.push(id) === 1) bySlot[addImmediateAhead()] = REPORT;
}

function exitInnermost() {
  const { id, type } = stack[stack.length - 1];
  emit('after', id, type === 'PROMISE');
  stack.pop();
}

const tracker = {
  /** Whether new sources get ids. An AsyncResource always has one. */
  isOn: false,
  /** The next async call and its await are queueMicrotask's, and no promises of the program's. */
  skipsAwait: false,
  begin,
  reportEnded,

  /** @param {string} name on the loop @param {object} [owner] @param {object} [trigger] a handle */
  beginSource(name, owner, trigger) {
    const outer = stack.at(-1)?.type;
    // One operation on files may be a chain of requests.
    const given = outer === 'FSREQPROMISE' && name.startsWith('fs.') ? outer : nextType;
    const type = given ?? require('internal/context/providers').typeOfSource(name);
    nextType = undefined;
    if (type === undefined) return $async$.current;
    const resource = begin(type, owner ?? {}, trigger && handleIds.get(trigger));
    if (owner) handleIds.set(owner, resource.id);
    return resource;
  },

  /** @param {string} type @param {object} handle */
  beginHandle(type, handle) {
    const resource = begin(type, handle);
    handleIds.set(handle, resource.id);
    return resource;
  },

  /** @param {object} owner @param {object} handle */
  noteHandle: (owner, handle) => void lastHandles.set(owner, handle),

  /** @param {AnyFunction} callback */
  beginMicrotask(callback) {
    const resource = begin('Microtask', { callback });
    tracker.skipsAwait = true;
    return resource;
  },

  /** @template Result @param {string} type @param {() => Result} make */
  withType(type, make) {
    nextType = type;
    try {
      return make();
    } finally {
      nextType = undefined;
    }
  },

  /** @param {object} source a handle, or its owner @param {() => void} make */
  withTrigger(source, make) {
    const outer = nextTriggerId;
    nextTriggerId = handleIds.get(lastHandles.get(source) ?? source);
    try {
      make();
    } finally {
      nextTriggerId = outer;
    }
  },

  /** @param {Resource} resource */
  enter(resource) {
    stack.push(resource);
    emit('before', resource.id, resource.type === 'PROMISE');
  },

  /** @param {Resource} resource */
  exit(resource) {
    const depth = stack.lastIndexOf(resource);
    while (depth >= 0 && stack.length > depth) exitInnermost();
  },

  /** The outermost callback is over. */
  unwind() {
    while (stack.length > 0) exitInnermost();
    older = undefined;
  },

  /** @param {() => void} runOthers whole callbacks, inside the running one */
  setAside(runOthers) {
    const [outerStack, outerOlder] = [stack, older];
    [stack, older] = [[], undefined];
    runOthers();
    [stack, older] = [outerStack, outerOlder];
  },

  /** @param {Resource} resource */
  end(resource) {
    if (resource.hasEnded) return;
    resource.hasEnded = true;
    collected.unregister(resource);
    queueEnd(resource.id);
  },

  /** @param {Resource} resource */
  endWhenCollected(resource) {
    if (isHeard('destroy')) collected.register(resource.object, resource.id, resource);
  },
};

/** @typedef {typeof tracker} Tracker */

causes.setTracker(tracker);

/** From now on, every source has an id. */
function trackSources() {
  if (tracker.isOn) return;
  tracker.isOn = true;
  causes.follow();
  scope.setHook(scope.END_CAUSE, causes.end);
}

/** @returns {Execution} */
function execution() {
  trackSources();
  return current();
}

module.exports = { create, current, execution, trackSources, tracker };
