'use strict';
// Works out, for a report, which waits will never end and which of them is the cause.
//
// Once the loop has run dry, none will end. Before that, it takes one of two things. The collector
// shows that nothing can reach the promise, so nothing can settle it. Or it asks a lock whose every
// holder has finished or is stuck too.

const { mayHaveLost } = require('internal/doctor/awaits');
const { allHolds, capacityOf, failedTaskOf, tokenOf } = require('internal/doctor/holds');

const doctor = binding('stuck');

/** @typedef {import('internal/doctor/awaits').Wait} Wait */
/** @typedef {import('internal/doctor/wait_probes').WaitFacts} WaitFacts */
/**
 * One turn at a lock. Several calls share it if each passed it on to the next, innermost first.
 * @typedef {{ takes: Wait[], token: unknown }} Hold
 */
/** Why an ask is not answered. @typedef {{ reason: number, holders: Wait[], behind?: Wait }} Block */

const MAX_DEPTH = 32;
/** A shorter wait at a lock is ordinary. */
const PATIENCE_MS = 100;
/** For a hold that went where it cannot be followed, so that an event may yet release it. */
const LONG_PATIENCE_MS = 3000;
/** Stands in for a promise that has been collected. */
const NEVER = new Promise(() => {});

/** @param {Wait} wait */
const factsOf = (wait) => /** @type {WaitFacts} */ (wait.site.wait);
/** @param {Wait} wait */
const isAwait = (wait) => factsOf(wait).role === 'await';
/** @param {Wait} a @param {Wait} b */
const shareChain = (a, b) =>
  a.site.file === b.site.file && !!factsOf(a).chain && factsOf(a).chain === factsOf(b).chain;

/**
 * For each wait, the one that it most likely waits for: the call that made its promise, one that its
 * operand reached, or else an await in the function that its operand began.
 * @param {Wait[]} waits
 */
function linkWaits(waits) {
  const byOwner = new Map(waits.filter(isAwait).map((wait) => [wait.site.owner, wait]));
  const asks = new Map(
    waits.toReversed().flatMap((wait) => (wait.ask ? [[wait.promise, wait]] : [])),
  );
  /** @param {Wait} wait @param {number} index */
  function guess(wait, index) {
    const ask = asks.get(wait.promise);
    if (ask && ask !== wait) return ask;
    for (let i = index - 1; i >= 0 && waits[i].number > wait.before; i--)
      if (factsOf(waits[i]).role !== 'then' || shareChain(wait, waits[i])) return waits[i];
    const later = byOwner.get(wait.callee);
    return later && later.number > wait.number ? later : undefined;
  }
  const links = new Map(waits.map((wait, index) => [wait, guess(wait, index)]));
  asks.clear();
  return links;
}

/** Lets go of the promises for one collection. @param {Wait[]} waits */
function forgetUnreachable(waits) {
  const promises = waits.flatMap((wait) => [wait.promise, wait.end]);
  for (const wait of waits) wait.promise = wait.end = undefined;
  doctor.dropUnreachable(promises);
  waits.forEach((wait, index) => {
    wait.promise = promises[2 * index] ?? NEVER;
    wait.end = promises[2 * index + 1];
  });
}

/** @param {Wait[]} waits @returns {Map<unknown, Hold[]>} by lock */
function holdsByLock(waits) {
  const running = waits.filter(({ ask }) => ask?.isStarted);
  const byToken = Map.groupBy([...allHolds(), ...running], (take) => tokenOf(take) ?? take);
  const holds = [...byToken].map(([token, takes]) => ({ token, takes }));
  return Map.groupBy(holds, ({ takes }) => takes[0].ask?.lock);
}

class Examination {
  /** @type {Map<Wait, Block>} */
  blocks = new Map();

  /** @param {Wait[]} waits @param {boolean} isDry */
  constructor(waits, isDry) {
    this.waits = waits;
    /** @type {boolean} */
    this.isDry = isDry;
    this.now = doctor.coarseNow();
    this.links = linkWaits(waits);
    // Whoever took the end of a chain answers for it.
    this.loose = new Set(waits.filter(({ end }) => doctor.isUnhandled(end)));
    if (!isDry && waits.some((wait) => this.hasWaited(wait, PATIENCE_MS))) forgetUnreachable(waits);
    for (const wait of waits)
      if (wait.ask?.isStarted && this.isAbandoned(wait)) this.linkTask(wait);
    this.losers = new Set(waits.filter(mayHaveLost).flatMap((wait) => this.chainFrom(wait)));
    this.findBlocks();
  }

  /** @param {Wait} wait @param {number} ms */
  hasWaited = (wait, ms) => this.isDry || this.now - wait.since >= ms;

  /** @param {Wait} wait */
  isAbandoned = (wait) => this.isDry || wait.promise === NEVER;

  /** A task that began after its call had returned. @param {Wait} call */
  linkTask(call) {
    const inner = this.waitsUnder({ takes: [call], token: call }).findLast(this.isAbandoned);
    if (inner) this.links.set(call, inner);
  }

  /** It, and what it waits for in turn. Guesses can form a ring. @param {Wait} wait */
  chainFrom(wait) {
    const chain = [wait];
    for (let next = this.links.get(wait); next && chain.length < MAX_DEPTH;) {
      if (chain.includes(next)) break;
      chain.push(next);
      next = this.links.get(next);
    }
    return chain;
  }

  /** @param {Wait} wait */
  isStuck = (wait) =>
    this.isAbandoned(wait) || this.chainFrom(wait).some((inner) => this.blocks.has(inner));

  /** What the code that has the hold is waiting for. @param {Hold} hold */
  waitsUnder({ takes, token }) {
    return this.waits.filter((wait) => {
      const { at } = factsOf(wait);
      /** @param {Wait} take */
      function follows(take) {
        const { at: from, until = from, role } = factsOf(take);
        // A task may begin before the call that brought it returns.
        const first = role === 'run' ? take.before : take.number;
        const isInside = wait.site.file === take.site.file && at >= from && at <= until;
        return isInside && wait.number > first && wait.site !== take.site;
      }
      return wait.ask?.lock === token || takes.some(follows);
    });
  }

  /** Whether something may still happen that ends the hold. @param {Hold} hold */
  isAtWork(hold) {
    if (this.isDry) return false;
    const [first] = hold.takes;
    const under = this.waitsUnder(hold);
    if (first.ask?.isStarted)
      return !this.isAbandoned(first) && (under.length === 0 || !under.every(this.isStuck));
    if (!under.every(this.isStuck)) return true;
    if (!isPassedOn(hold))
      return hold.takes.some(({ site, since }) => doctor.hasWork(doctor.BELOW, site.place, since));
    return (
      doctor.hasWork(doctor.ANYWHERE, 0, first.since) ||
      this.waits.some((wait) => wait.number > first.number && !this.isStuck(wait))
    );
  }

  /** Whether these holds are all that can be keeping it. @param {Wait} wait @param {Hold[]} holds */
  isQueuedBehind(wait, holds) {
    const { ask, site, since, race } = wait;
    const { role } = factsOf(wait);
    if (!ask || ask.isStarted || (race && !this.isDry)) return false;
    if (!this.hasWaited(wait, holds.some(isPassedOn) ? LONG_PATIENCE_MS : PATIENCE_MS))
      return false;
    const capacity = capacityOf(ask.lock);
    if (role !== 'drain' && capacity !== undefined) return holds.length >= capacity;
    if (role === 'use' || (holds.length === 0 && !failedTaskOf(ask.lock))) return false;
    return this.isDry || !doctor.hasWork(doctor.ON_LINE, site.place, since);
  }

  /** Takes each queued ask to be stuck, and lets off those with a holder at work, until none is left. */
  findBlocks() {
    const holds = holdsByLock(this.waits);
    const queues = Map.groupBy(
      this.waits.filter((wait) => this.isQueuedBehind(wait, holds.get(wait.ask?.lock) ?? [])),
      ({ ask }) => /** @type {object} */ (ask?.lock),
    );
    for (const wait of [...queues.values()].flat())
      this.blocks.set(wait, { reason: 0, holders: [] });
    for (let size = -1; size !== queues.size;) {
      size = queues.size;
      for (const [lock, queue] of queues) {
        if (!holds.get(lock)?.some((hold) => this.isAtWork(hold))) continue;
        queues.delete(lock);
        for (const wait of queue) this.blocks.delete(wait);
      }
    }
    for (const [lock, queue] of queues) {
      const block = this.explain(lock, holds.get(lock));
      for (const wait of queue) this.blocks.set(wait, block);
    }
  }

  /** @param {object} lock @param {Hold[] | undefined} holds @returns {Block} */
  explain(lock, holds) {
    if (holds === undefined)
      return { reason: doctor.LOST_SLOT, holders: [/** @type {Wait} */ (failedTaskOf(lock))] };
    const holders = holds.map(({ takes }) => takes[takes.length - 1]);
    const unders = holds.map((hold) => this.waitsUnder(hold));
    if (unders.some((under, i) => under.length === 0 && !holders[i].ask?.isStarted))
      return { reason: doctor.NOT_RELEASED, holders };
    const chains = unders.flat().map((wait) => this.chainFrom(wait));
    if (chains.flat().some((wait) => this.blocks.has(wait)))
      return { reason: doctor.DEADLOCK, holders };
    const behind = chains[0]?.findLast((wait) => this.isFinding(wait));
    return { reason: doctor.HOLDER_STUCK, holders, behind };
  }

  /** Whether it is worth a finding when nothing lies behind it. @param {Wait} wait */
  isFinding(wait) {
    const { isIdle, isSilent } = factsOf(wait);
    if (!this.isAbandoned(wait) || !this.hasWaited(wait, PATIENCE_MS)) return false;
    if (this.losers.has(wait) || (!this.isDry && (isIdle || wait.race))) return false;
    return isAwait(wait) || (this.loose.has(wait) && !isIdle && !isSilent);
  }

  /** @param {Wait} wait */
  causeOf(wait) {
    const chain = this.chainFrom(wait);
    const blocked = chain.findLast((inner) => this.blocks.has(inner));
    if (blocked) return this.blocks.get(blocked)?.behind ?? blocked;
    const stays = (/** @type {Wait} */ inner) => factsOf(inner).isIdle;
    if (!this.isFinding(wait) || (!this.isDry && chain.some(stays))) return undefined;
    return chain.findLast((inner) => this.isFinding(inner));
  }
}

/** @param {Hold} hold */
const isPassedOn = ({ takes }) => takes.every((take) => factsOf(take).isPassedOn);

/** @param {Wait} wait */
const kindOf = (wait) => (factsOf(wait).role === 'then' ? doctor.THEN : doctor.AWAIT);

/**
 * Tells the doctor of each cause, and of the waits behind it.
 * @param {Wait[]} waits all that are pending @param {boolean} isDry
 * @param {number} stoppedAt when Ctrl-C came, or 0. A shutdown may drop what was waiting then
 */
function reportStuck(waits, isDry, stoppedAt) {
  const examination = new Examination(waits, isDry);
  const { blocks, loose, now } = examination;
  /** @type {Map<Wait, Wait[]>} */
  const causes = new Map();
  for (const wait of waits) {
    const isShown = isAwait(wait) || (loose.has(wait) && !factsOf(wait).isSilent);
    const cause = isShown || blocks.has(wait) ? examination.causeOf(wait) : undefined;
    if (!cause || (cause.since < Math.floor(stoppedAt) && !blocks.has(cause))) continue;
    if (!causes.has(cause)) causes.set(cause, []);
    if (isShown && cause !== wait && !shareChain(cause, wait)) causes.get(cause)?.push(wait);
  }
  for (const [cause, behind] of causes) {
    const { reason = isDry ? doctor.DRY : doctor.ABANDONED, holders = [] } =
      blocks.get(cause) ?? {};
    const { call = '' } = factsOf(cause);
    doctor.addStuck(cause.site.place, kindOf(cause), reason, call, now - cause.since, !isDry);
    for (const wait of behind) doctor.addWaiter(wait.site.place, kindOf(wait));
    for (const holder of holders)
      doctor.addHolder(holder.site.place, factsOf(holder).call ?? '', now - holder.since);
  }
}

module.exports = { reportStuck };
