'use strict';
// A domain takes the errors of all that was started in it. Loading this changes every emitter.

const EventEmitter = require('events');
const process = require('process');
const domains = require('internal/domain/stack');
const { state } = require('internal/lifecycle');

const { apply } = Reflect;
const { setDomain, stack } = domains;

/** @typedef {import('events').Emitter} Emitter */
/** @typedef {Domain} DomainOf */

/** @param {unknown} error @param {Domain} domain @param {Record<string, unknown>} facts */
function mark(error, domain, facts) {
  if (Object(error) !== error) return;
  setDomain(Object(error), domain);
  for (const [name, value] of Object.entries(facts)) Reflect.set(Object(error), name, value);
}

/**
 * A throw leaves the domain entered, which is how the error finds it.
 * @param {Domain} domain @param {AnyFunction} callback @param {unknown} self @param {unknown[]} args
 */
function callIn(domain, callback, self, args) {
  domain.enter();
  const result = apply(callback, self, args);
  domain.exit();
  return result;
}

class Domain extends EventEmitter {
  /** @type {Emitter[]} */
  members = [];

  enter() {
    domains.enter(this);
  }

  exit() {
    domains.exit(this);
  }

  /** @param {AnyFunction} callback @param {unknown[]} args */
  run(callback, ...args) {
    return callIn(this, callback, this, args);
  }

  /** @param {Emitter} emitter */
  add(emitter) {
    if (emitter.domain === this) return;
    emitter.domain?.remove(emitter);
    // In a ring of domains, an error would go round for ever.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === emitter) return;
    setDomain(emitter, this);
    this.members.push(emitter);
  }

  /** @param {Emitter} emitter */
  remove(emitter) {
    emitter.domain = null;
    const index = this.members.indexOf(emitter);
    if (index >= 0) this.members.splice(index, 1);
  }

  /** @param {AnyFunction} callback */
  bind(callback) {
    const domain = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return callIn(domain, callback, this, args);
    }
    setDomain(bound, domain);
    return bound;
  }

  /** @param {AnyFunction} callback */
  intercept(callback) {
    const domain = this;
    /** @this {unknown} @param {unknown} error @param {unknown[]} results */
    return function intercepted(error, ...results) {
      if (!(error instanceof Error)) return callIn(domain, callback, this, results);
      mark(error, domain, { domainBound: callback, domainThrown: false });
      domain.emit('error', error);
      return undefined;
    };
  }
}

/** @param {Domain} domain */
const listens = (domain) => domain.listenerCount('error') > 0;

/** Each domain gets what the one inside it did not hear, or what its handler threw.
 * @param {unknown} error */
function deliverThrown(error) {
  const domain = stack[stack.length - 1];
  mark(error, domain, { domainThrown: true });
  domains.leaveActive();
  try {
    domain.emit('error', error);
  } catch (next) {
    if (stack.length === 0) throw next;
    deliverThrown(next);
  }
}

state.domains = {
  wouldTake: () => stack.some(listens),
  take(error) {
    if (stack.length === 0) return false;
    const isTaken = stack.some(listens);
    if (isTaken) deliverThrown(error);
    domains.replace([]);
    return isTaken;
  },
  takeRejection: (reason) => domains.ofContext()?.emit('error', reason),
};

/** @param {Emitter} emitter @param {unknown} given */
function deliverEmitted(emitter, given) {
  const { domain } = emitter;
  const error =
    given ||
    require('internal/errors').codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  mark(error, domain, { domainEmitter: emitter, domainThrown: false });
  if (stack.length === 0) return void domain.emit('error', error);
  const entered = [...stack];
  domains.leaveActive();
  domain.emit('error', error);
  domains.replace(entered);
}

const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;

EventEmitter.usingDomains = true;

/** @this {Emitter} @param {object} [options] */
EventEmitter.init = function (options) {
  setDomain(this, this instanceof Domain ? null : (domains.shown.active ?? null));
  return init.call(this, options);
};

/** @this {Emitter} @param {unknown[]} args */
EventEmitter.prototype.emit = function (...args) {
  const { domain } = this;
  if (!domain || this === process) return apply(emit, this, args);
  if (args[0] !== 'error') return callIn(domain, emit, this, args);
  if (this.listenerCount('error') > 0) return apply(emit, this, args);
  deliverEmitted(this, args[1]);
  return false;
};

const create = () => new Domain();

module.exports = Object.assign(domains.shown, { Domain, create, createDomain: create });
