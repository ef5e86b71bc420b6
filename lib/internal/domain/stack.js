'use strict';
// Which domains have been entered, and how a callback gets back the one in which it was asked for.

const EventEmitter = require('events');
const process = require('process');

/** @typedef {import('domain').DomainOf} Domain */

/** Innermost last. @type {Domain[]} */
const stack = [];
/** The module's exports, which show the state. @type {{ _stack: Domain[], active?: Domain | null }} */
const shown = { _stack: stack, active: null };
/** The key of the active domain in a context, by which a rejection finds it. */
const ACTIVE = {};
let isFollowing = false;

/** @param {object} target @param {Domain | null} value */
const setDomain = (target, value) =>
  Reflect.defineProperty(target, 'domain', {
    value,
    writable: true,
    enumerable: false,
    configurable: true,
  });

/** @param {Domain | null | undefined} domain */
function show(domain) {
  shown.active = process.domain = domain;
}

/** @param {Domain} domain */
function push(domain) {
  stack.push(domain);
  show(domain);
}

/** Those entered after it go too. @param {Domain} domain */
function pop(domain) {
  const index = stack.lastIndexOf(domain);
  if (index < 0) return;
  stack.length = index;
  show(stack.at(-1));
}

/** @param {Domain[]} domains */
function replace(domains) {
  stack.splice(0, stack.length, ...domains);
  show(stack.at(-1) ?? null);
  noteInContext();
}

function noteInContext() {
  const { currentContext, enterContext } = require('internal/context/current');
  enterContext(currentContext().with(ACTIVE, stack.at(-1)));
}

/** @returns {Domain | undefined} */
const ofContext = () =>
  /** @type {Domain | undefined} */ (
    require('internal/context/current').currentContext().get(ACTIVE)
  );

/** Many packages only ask for the active domain, so callbacks are followed once one is entered. */
function followCallbacks() {
  if (isFollowing) return;
  isFollowing = true;
  const { AsyncHook } = require('internal/context/async_hook');
  const { current } = require('internal/context/resources');
  /** @type {WeakMap<object, Domain>} */
  const domainOf = new WeakMap();
  /** @param {(domain: Domain) => void} act */
  const forRunning = (act) => () => {
    const domain = domainOf.get(current().object);
    if (domain !== undefined) act(domain);
  };
  new AsyncHook({
    init(_id, _type, _triggerId, resource) {
      if (!process.domain) return void domainOf.delete(resource);
      domainOf.set(resource, process.domain);
      // An emitter keeps the domain in which it was made.
      if (!(resource instanceof EventEmitter)) setDomain(resource, process.domain);
    },
    before: forRunning(push),
    after: forRunning(pop),
  }).enable();
  require('internal/context/causes').keepDomains = () => {
    const kept = [...stack];
    return () => replace(kept);
  };
}

/** @param {Domain} domain */
function enter(domain) {
  followCallbacks();
  push(domain);
  noteInContext();
}

/** @param {Domain} domain */
function exit(domain) {
  if (!stack.includes(domain)) return;
  pop(domain);
  noteInContext();
}

/** A handler runs outside its domain, so that what it throws or starts goes to the next one out. */
function leaveActive() {
  const active = stack.at(-1);
  replace(stack.slice(0, stack.findLastIndex((domain) => domain !== active) + 1));
}

module.exports = { enter, exit, leaveActive, ofContext, replace, setDomain, shown, stack };
