'use strict';
// Splits a readable stream in two. It is read whenever either branch wants more, one read at a
// time, and is cancelled once both are.

const { nextTick } = require('internal/ticks');
const { ReadLock } = require('internal/web_streams/readable_state');
const { later } = require('internal/web_streams/timing');
const { ValueState } = require('internal/web_streams/value_state');

/** @typedef {import('internal/web_streams/readable_state').ReadableState} ReadableState */
/** @typedef {import('internal/web_streams/byte_state').ByteState} ByteState */
/** @typedef {import('internal/web_streams/byte_state').View} View */

/** @template {ReadableState} Branch */
class Fork {
  /** @type {Map<Branch, unknown>} */
  #cancelReasons = new Map();
  /** What the cancelling of either branch waits for. @type {PromiseWithResolvers<unknown>} */
  #over = Promise.withResolvers();
  #isReading = false;
  /** Those that asked during the read. @type {Set<Branch>} */
  #waiting = new Set();
  #lock;

  /** @param {ReadableState} trunk @param {() => Branch} makeBranch @param {(asker: Branch) => void} read */
  constructor(trunk, makeBranch, read) {
    this.trunk = trunk;
    this.read = read;
    this.#lock = new ReadLock(trunk);
    this.branches = [makeBranch(), makeBranch()];
    for (const branch of this.branches) {
      branch.begin({
        pull: (done) => {
          this.#ask(branch);
          later(done);
        },
        cancel: (reason) => this.#cancel(branch, reason),
      });
    }
    this.#watch(this.#lock);
  }

  /** @param {Branch} branch */
  isLive(branch) {
    return !this.#cancelReasons.has(branch);
  }

  /** @param {boolean} isByob the kind of read that comes next */
  relock(isByob) {
    if (this.#lock.isByob === isByob) return;
    this.#lock.release();
    this.#watch((this.#lock = new ReadLock(this.trunk, isByob)));
  }

  /** Waits a microtask, as a failure of the trunk does, which a chunk must not overtake. @param {() => void} share */
  deliver(share) {
    later(() => {
      this.#waiting.clear();
      // Unlike the standard, Node lets a branch of values ask again as it gets its chunk.
      this.#isReading = this.trunk.isBytes;
      try {
        share();
      } catch (error) {
        for (const branch of this.branches) branch.fail(error);
        return this.#over.resolve(this.trunk.cancel(error));
      }
      if (!this.trunk.isBytes) return;
      this.#isReading = false;
      const asker = this.branches.find((branch) => this.#waiting.has(branch));
      if (asker !== undefined) this.#ask(asker);
    });
  }

  /** The failure itself is heard from the lock. A branch that asks before then may change locks. */
  readFailed = () => void (this.#isReading = false);

  /** The trunk has ended, so there is nothing left to cancel. */
  finish() {
    if (this.#cancelReasons.size < this.branches.length) this.#over.resolve(undefined);
  }

  /** @param {Branch} branch */
  #ask(branch) {
    if (this.#isReading) return void this.#waiting.add(branch);
    this.#isReading = true;
    this.read(branch);
  }

  /** @param {Branch} branch @param {unknown} reason */
  #cancel(branch, reason) {
    const reasons = this.#cancelReasons.set(branch, reason);
    if (reasons.size === this.branches.length)
      this.#over.resolve(this.trunk.cancel(this.branches.map((each) => reasons.get(each))));
    return this.#over.promise;
  }

  /** @param {ReadLock} lock */
  #watch(lock) {
    lock.closed.promise.then(undefined, (error) => {
      if (lock !== this.#lock) return;
      for (const branch of this.branches) branch.fail(error);
      this.finish();
    });
  }
}

/** The fork hears of a failure from its lock. */
const onError = () => {};

/** @param {ReadableState} trunk */
function teeValues(trunk) {
  /** @type {import('internal/web_streams/readable_state').Read} */
  const read = {
    onChunk: (chunk) => fork.deliver(() => fork.branches.forEach((each) => each.enqueue(chunk))),
    // The standard closes the branches at once, and Node on the next tick.
    onEnd: () =>
      nextTick(() => {
        for (const branch of fork.branches) branch.close();
        fork.finish();
      }),
    onError,
  };
  const makeBranch = () => new ValueState({ highWaterMark: 1 });
  /** @type {Fork<ValueState>} */
  const fork = new Fork(trunk, makeBranch, () => trunk.read(read));
  return fork.branches;
}

/** @param {View} view */
const copyOf = ({ buffer, byteOffset, byteLength }) =>
  new Uint8Array(buffer, byteOffset, byteLength).slice();

/** The buffer of a branch's reader is lent on to the trunk, and the other gets a copy. @param {ByteState} trunk */
function teeBytes(trunk) {
  const { ByteState } = require('internal/web_streams/byte_state');

  /** @param {ByteState[]} order @param {ByteState} [lender] @param {View} [lent] */
  function closeAll(order, lender, lent) {
    for (const branch of order) {
      try {
        branch.close();
      } catch {
        // Left with part of an element, it has failed, which concerns only its own reader.
      }
    }
    for (const branch of order) {
      const buffer = branch === lender ? lent?.buffer : branch.target?.buffer;
      if (buffer && branch.target && branch.status === 'closed') branch.respond(0, buffer);
    }
    fork.finish();
  }

  /** @param {ByteState} asker */
  function read(asker) {
    const room = asker.loan?.view;
    const lender = room ? asker : undefined;
    const [first, second] =
      lender === fork.branches[1] ? fork.branches.toReversed() : fork.branches;
    /** @type {import('internal/web_streams/readable_state').Read<View>} */
    const request = {
      onChunk: (chunk) =>
        fork.deliver(() => {
          const other = fork.isLive(first) && fork.isLive(second) ? copyOf(chunk) : chunk;
          if (lender?.target) lender.respond(chunk.byteLength, chunk.buffer);
          else first.enqueue(chunk);
          second.enqueue(other);
        }),
      onEnd: (rest) => closeAll([first, second], lender, rest),
      onError: fork.readFailed,
    };
    fork.relock(lender !== undefined);
    if (room) trunk.readInto(room, Uint8Array, 1, request);
    else trunk.read(request);
  }

  /** @type {Fork<ByteState>} */
  const fork = new Fork(trunk, () => new ByteState(0), read);
  return fork.branches;
}

/** @param {ReadableState} trunk @returns {ReadableState[]} */
const tee = (trunk) =>
  trunk.isBytes ? teeBytes(/** @type {ByteState} */ (trunk)) : teeValues(trunk);

module.exports = { tee };
