'use strict';
// Each file operation is written once, as a function that checks its arguments and returns a plan.
// A plan is one Call, or a generator that yields plans. The drivers here carry it out in any form.

const hooks = require('internal/record/hooks');
const { run, operations, failedSyscall } = binding('fs');

/** @typedef {Call | Together | FsSteps} Plan */

/** A path as text. @param {any} path @returns {string} */
const shown = (path) =>
  path instanceof Uint8Array ? require('buffer').Buffer.from(path).toString() : path;

const ignore = () => undefined;
const TAKES_TWO_PATHS = ['copyFile', 'link', 'rename', 'symlink'];

/** One request. Its arguments are those in the tables of src/bindings/fs/. */
class Call {
  /**
   * @param {string} name
   * @param {unknown[]} args
   * @param {(result: any) => unknown} [convert]
   * @param {(errno: number, call: Call) => unknown} [recover] gives the result of a failure, or throws
   */
  constructor(name, args, convert = ignore, recover = undefined) {
    this.name = name;
    this.args = args;
    this.convert = convert;
    this.recover = recover;
    this.isAsync = false;
  }

  /** @param {(result: unknown) => void} [callback] */
  send(callback) {
    const { args } = this;
    this.isAsync = callback !== undefined;
    return run(operations[this.name], callback, args[0], args[1], args[2], args[3], args[4]);
  }

  /** @param {unknown} result */
  finish(result) {
    if (typeof result !== 'number' || result >= 0) return this.convert(result);
    if (this.recover) return this.recover(result, this);
    throw this.error(result);
  }

  /** Whether Node's error has the path, which for a few calls depends on the form. @param {string} syscall */
  #namesPath(syscall) {
    if (typeof this.args[0] === 'number') return false;
    if (this.name === 'writeFile' || this.name === 'appendFile') return syscall === 'open';
    if (this.name === 'readFile') return syscall === 'open' || this.isAsync;
    return this.name !== 'opendir' || this.isAsync;
  }

  /** @param {number} errno @returns {CodedError} */
  error(errno) {
    const syscall = failedSyscall();
    const [first, second] = this.args;
    /** @type {any[]} */
    const paths = this.#namesPath(syscall) ? [shown(first)] : [];
    if (TAKES_TWO_PATHS.includes(this.name)) paths.push(shown(second));
    return require('internal/system_errors').fileError(errno, syscall, ...paths);
  }
}

/** A request that Node makes through a function of `fs`, which a program may have replaced. */
class PublicCall extends Call {
  /** @param {(result: unknown) => void} [callback] */
  send(callback) {
    const fs = require('fs');
    if (callback) fs[this.name](...this.args, callback);
    else fs[`${this.name}Sync`](...this.args);
    return undefined;
  }

  /** @param {unknown} error */
  finish(error) {
    if (error) throw error;
  }
}

/** What a conversion returns when there is more to do. It spares the usual case a generator. */
class Sequel {
  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
  }
}

/** Plans that start at once, or go one by one if the caller waits. The first failure ends the wait. */
class Together {
  /** @param {Plan[]} plans */
  constructor(plans) {
    this.plans = plans;
  }

  /** @param {Done} done */
  start(done) {
    let left = this.plans.length;
    if (left === 0) done(false, undefined);
    for (const plan of this.plans) {
      start(plan, (failed, outcome) => {
        if (left === 0) return;
        left = failed ? 0 : left - 1;
        if (left === 0) done(failed, outcome);
      });
    }
  }
}

/** @param {Plan} plan @returns {any} */
function runSync(plan) {
  if (plan instanceof Call) {
    const result = plan.finish(plan.send());
    return result instanceof Sequel ? runSync(result.plan) : result;
  }
  if (plan instanceof Together) return plan.plans.forEach(runSync);
  let step = plan.next();
  while (!step.done) {
    let result;
    try {
      result = runSync(step.value);
    } catch (error) {
      step = plan.throw(error);
      continue;
    }
    step = plan.next(result);
  }
  return step.value;
}

/** @typedef {(failed: boolean, outcome: any) => void} Done */

/**
 * Calls `done` outside any try block, so that what a program's callback throws is uncaught.
 * @param {Plan | Promise<unknown>} plan
 * @param {Done} done
 */
function start(plan, done) {
  if (plan instanceof Call) {
    plan.send((result) => {
      try {
        result = plan.finish(result);
      } catch (error) {
        return done(true, error);
      }
      if (result instanceof Sequel) start(result.plan, done);
      else done(false, result);
    });
  } else if (plan instanceof Together) {
    plan.start(done);
  } else if (plan instanceof Promise) {
    plan.then(done.bind(undefined, false), done.bind(undefined, true));
  } else {
    /** @type {Done} */
    const resume = (failed, outcome) => {
      let step;
      try {
        step = failed ? plan.throw(outcome) : plan.next(outcome);
      } catch (error) {
        return done(true, error);
      }
      if (step.done) done(false, step.value);
      else start(step.value, resume);
    };
    resume(false, undefined);
  }
}

/**
 * A plan that makes no request ends on the next tick, but an abort is told at once.
 * @param {Plan} plan @param {AnyFunction} callback
 * @param {boolean} [passesUndefined] whether a result of undefined is an argument too
 */
function runWithCallback(plan, callback, passesUndefined) {
  let hasReturned = false;
  start(plan, (failed, outcome) => {
    if (!hasReturned && outcome?.code !== 'ABORT_ERR') {
      require('internal/ticks').nextTick(callback, ...(failed ? [outcome] : [null, outcome]));
    } else if (failed) callback(outcome);
    else if (outcome === undefined && !passesUndefined) callback(null);
    else callback(null, outcome);
  });
  hasReturned = true;
}

/** @param {() => Plan} makePlan a bad argument rejects the promise @returns {Promise<any>} */
function runAsPromise(makePlan) {
  return new Promise((resolve, reject) => {
    const begin = () =>
      start(makePlan(), (failed, outcome) => (failed ? reject : resolve)(outcome));
    if (hooks.causes === undefined) begin();
    else hooks.causes.withType('FSREQPROMISE', begin);
  });
}

/** A conversion for calls whose result is wanted as it is. @param {unknown} result */
const asIs = (result) => result;

/** A plan that makes no request. @param {unknown} result @returns {FsSteps} */
// eslint-disable-next-line require-yield
function* finished(result) {
  return result;
}

/**
 * Carries out a plan, then closes the descriptor. The first failure is the one thrown.
 * @param {number} fd @param {Plan} plan @returns {FsSteps}
 */
function* thenClose(fd, plan) {
  let result;
  try {
    result = yield plan;
  } catch (error) {
    yield new Call('close', [fd], ignore, ignore);
    throw error;
  }
  yield new Call('close', [fd]);
  return result;
}

module.exports = {
  Call,
  PublicCall,
  Sequel,
  Together,
  asIs,
  finished,
  runAsPromise,
  runSync,
  runWithCallback,
  shown,
  thenClose,
};
