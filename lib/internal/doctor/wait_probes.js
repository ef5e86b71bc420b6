'use strict';
// The probes around what may wait for ever, beside `await`: chains of `then`, races, and calls that
// ask a lock, a pool or a limiter for a turn or give one back. Names only choose what is probed. What
// is a lock shows as the program runs (holds.js).

const { PROBES } = require('internal/probes/name');
const { boundNames, eachChild, isFunction } = require('internal/source/syntax_tree');

/** @typedef {import('internal/source/syntax_tree').Node} Node */
/**
 * @typedef {object} WaitFacts
 * @property {'await' | 'then' | 'result' | 'take' | 'run' | 'use' | 'drain'} role `result` is what a
 *   task returns. The last four ask: for a hold, to have a task run, to borrow, or that all be back
 * @property {number} at an offset in the file
 * @property {number} [until] the code from `at` to here runs under the hold
 * @property {string} [call] what is asked, as written
 * @property {number} [chain] the same for the links of one chain
 * @property {boolean} [isIdle] it is meant to wait, perhaps for ever
 * @property {boolean} [isSilent] it is a link that is no finding by itself
 * @property {boolean} [isNamedLock] a function that it gives is the one that releases
 * @property {boolean} [isPaired] some function both asks and releases it, so it need give nothing
 * @property {boolean} [isPassedOn] other code than its own function may release the hold
 */

const LOCKS = /^(?:acquire|lock|obtain)|(?:Lock|Permit|Slot)$/;
const MAY_TAKE = /^(?:connect|checkout|borrow|take|wait|enter|get(?:Client|Conn\w*))$/;
const RELEASES = /^_?(?:release|unlock|free$|leave$|signal$)|(?:Release|Unlock)$/;
/** Too common to mean anything but on a pool. */
const POOL_CALLS = { take: /pool\.get$/i, release: /pool\.(?:put|return|checkin|giveBack)$/i };
const CLOSES = /^(?:end|destroy|close|dispose|drain|onIdle|waitForUnlock)$/;
const RUNS = /limit|exclusive|lock|^(?:add|schedule|enqueue|run|use|acquire)$/i;
const USES = /^(?:query|execute)$/;
const LINKS = /^(?:then|catch|finally)$/;
const GIVES_UP = /^rac(?:e|ing)|(?:with|or)_?(?:timeout|deadline)|^p?timeout$/i;
const MAY_NEVER_COME =
  /[aA]bort|[cC]ancel|[sS]hutdown|\bSIG[A-Z]|once\(.*['"]error['"]|\bref: *false|\.unref\(/;
const SAYS_NEVER = /^(?:new Promise\(\(\) *=> *\{ *\}\)|Promise\.race\(\[\]\))$/;
const TICKET = `${PROBES}ask`;

/** @param {Node | undefined} node @returns {string} */
const lastName = (node) => (node && !node.computed && (node.property ?? node).name) || '';
/** @param {Node | undefined} node */
const calledName = (node) => (node?.type === 'CallExpression' ? lastName(node.callee) : '');
/** @param {Node} call */
const receiverName = (call) => lastName(call.callee.object);
/** As in `pool.connect`. @param {Node} call */
const fullName = (call) => [receiverName(call), calledName(call)].filter(Boolean).join('.');
/** @param {Node} call */
const isRelease = (call) =>
  RELEASES.test(calledName(call)) || POOL_CALLS.release.test(fullName(call));
/** @param {Node | undefined} node */
const isLink = (node) => LINKS.test(calledName(node)) && node?.callee.object !== undefined;
/** @param {Node} node */
const isNewPromise = (node) => node.type === 'NewExpression' && node.callee.name === 'Promise';

/** A link of an optional chain cannot be taken out of it. @param {Node} node @returns {boolean} */
const isInChain = (node) =>
  node.optional ||
  ((node.object ?? node.callee) !== undefined && isInChain(node.object ?? node.callee));

/** What a file shows about its waits. */
class Survey {
  /** @type {Map<Node, Node>} */
  parents = new Map();

  /** @param {Node} program @param {string} source */
  constructor(program, source) {
    this.source = source;
    /** @type {Node[]} */
    const calls = [];
    /** @param {Node} node @param {Node} parent */
    const visit = (node, parent) => {
      this.parents.set(node, parent);
      if (node.type === 'CallExpression') calls.push(node);
      eachChild(node, visit);
    };
    eachChild(program, visit);
    this.releases = calls.filter(isRelease);
    this.takes = new Set(calls.filter((call) => this.isTake(call)));
    this.tokens = new Set([...this.takes].flatMap((call) => this.namesGivenBy(call)));
    this.paired = new Set(
      [...this.takes].filter((call) => this.isReleasedHere(call)).map(fullName),
    );
  }

  /** @param {Node} node */
  parentOf = (node) => /** @type {Node} */ (this.parents.get(node));

  /** The function around it, or the program. @param {Node} node @returns {Node} */
  scopeOf(node) {
    const parent = this.parentOf(node);
    return isFunction(parent) || !this.parents.has(parent) ? parent : this.scopeOf(parent);
  }

  /** The `then`, `catch` or `finally` that is called on it. @param {Node} node */
  linkOn(node) {
    const call = this.parents.get(this.parentOf(node));
    return isLink(call) && call?.callee.object === node ? call : undefined;
  }

  /** @param {Node} call */
  isWaitedFor = (call) => this.parentOf(call).type === 'AwaitExpression' || !!this.linkOn(call);

  /** The variables that get what the call's promise gives. @param {Node} call */
  namesGivenBy(call) {
    const parent = this.parentOf(call);
    if (parent.type !== 'AwaitExpression')
      return boundNames(this.linkOn(call)?.arguments[0]?.params?.[0] ?? null);
    const user = this.parentOf(parent);
    return boundNames(user.type === 'AssignmentExpression' ? user.left : user.id);
  }

  /** @param {Node} call */
  isNamedLock = (call) =>
    LOCKS.test(calledName(call)) || this.namesGivenBy(call).some((name) => RELEASES.test(name));

  /** @param {Node} call */
  isTake = (call) =>
    (MAY_TAKE.test(calledName(call)) ||
      POOL_CALLS.take.test(fullName(call)) ||
      this.isNamedLock(call)) &&
    !isRelease(call) &&
    !isLink(call) &&
    !call.arguments.some(isFunction);

  /** Whether it runs as a part of `scope`, and not in a callback. @param {Node} node @param {Node} scope @returns {boolean} */
  runsIn(node, scope) {
    const own = this.scopeOf(node);
    return own === scope || (isLink(this.parents.get(own)) && this.runsIn(own, scope));
  }

  /** A semaphore that others release is a signal, which nobody holds. @param {Node} take */
  isReleasedHere(take) {
    const names = this.namesGivenBy(take);
    return this.releases.some(
      (release) =>
        receiverName(release) === receiverName(take) &&
        !names.includes(release.callee.name) &&
        this.runsIn(release, this.scopeOf(take)),
    );
  }

  /** Whether this use of a variable leaves its value where it is. @param {Node} use */
  keeps(use) {
    const parent = this.parentOf(use);
    if (parent.type === 'CallExpression' && parent.callee !== use)
      return !isLink(parent) && (this.isWaitedFor(parent) || isRelease(parent));
    if (parent.type === 'Property') return this.parentOf(parent).type === 'ObjectPattern';
    if (parent.type === 'AssignmentExpression') return parent.left === use;
    const passes = /^(?:Return|Yield|New|ArrayExpression)/.test(parent.type);
    return !passes && parent.init !== use && parent.body !== use;
  }

  /** @param {Node} call @returns {WaitFacts} */
  describeTake(call) {
    const scope = this.scopeOf(call);
    const names = this.namesGivenBy(call);
    const isDisposed = /using/.test(this.parents.get(this.parentOf(this.parentOf(call)))?.kind);
    let isKept = names.length > 0 || this.isReleasedHere(call);
    /** @param {Node} node */
    const visit = (node) => {
      if (node.type === 'Identifier' && names.includes(node.name))
        isKept &&= this.runsIn(node, scope) && this.keeps(node);
      eachChild(node, visit);
    };
    eachChild(scope, visit);
    return {
      role: 'take',
      at: call.end,
      until: scope.end,
      isNamedLock: this.isNamedLock(call),
      isPaired: this.paired.has(fullName(call)),
      isPassedOn: !isKept || isDisposed,
    };
  }

  /** Undefined for a call that asks for nothing. @param {Node} call @returns {WaitFacts | undefined} */
  describeAsk(call) {
    const name = calledName(call);
    const task = taskOf(call);
    if (task) return { role: 'run', at: task.start, until: task.end };
    if (this.takes.has(call)) return this.describeTake(call);
    if (!call.callee.object) return undefined;
    if (USES.test(name)) return { role: 'use', at: call.end };
    return CLOSES.test(name) && this.isWaitedFor(call)
      ? { role: 'drain', at: call.end }
      : undefined;
  }

  /** @param {Node} link @returns {WaitFacts} */
  describeLink(link) {
    let head = link;
    while (isLink(head)) head = head.callee.object;
    const text = this.source.slice(head.start, head.end);
    // In an executor it is one of several ways to settle, as in a race that is made by hand.
    const executed = this.parents.get(this.scopeOf(link));
    const [handler] = link.arguments;
    const hasHandler = handler && handler.type !== 'Literal' && handler.name !== 'undefined';
    return {
      role: 'then',
      at: link.callee.property.start,
      chain: head.end,
      isIdle: [MAY_NEVER_COME, SAYS_NEVER].some((sign) => sign.test(text)),
      isSilent: calledName(link) !== 'then' || !hasHandler || (executed && isNewPromise(executed)),
    };
  }

  /** An await of `new Promise(() => {})` with nothing after it says "stay". @param {Node} node @returns {WaitFacts} */
  describeAwait(node) {
    const { argument = node.right } = node;
    const statement = this.parentOf(node);
    const { body } = this.parents.get(statement) ?? statement;
    const isLast = Array.isArray(body) && body.at(-1) === statement;
    const stays = isLast && isNewPromise(argument) && argument.arguments[0]?.params?.length === 0;
    return { role: 'await', at: node.start, isIdle: stays };
  }

  /** @param {Node} call */
  givesBack(call) {
    const { object, name } = call.callee;
    if (isRelease(call)) return true;
    return object
      ? CLOSES.test(calledName(call)) && this.tokens.has(object.name)
      : this.tokens.has(name);
  }
}

/** The function that a limiter is given to run. @param {Node} call @returns {Node | undefined} */
function taskOf(call) {
  const task = RUNS.test(calledName(call)) ? call.arguments.find(isFunction) : undefined;
  return task?.params.length === 0 && !task.body.body?.[0]?.directive ? task : undefined;
}

/** @param {Node} call */
function isRace(call) {
  const name = calledName(call);
  return lastName(call.callee.object) === 'Promise'
    ? name === 'race' || name === 'any'
    : GIVES_UP.test(name);
}

/**
 * The walk of probes.js calls `surround` for each node. A call then plans what goes around its parts.
 * @param {Node} program @param {string} source
 * @param {(node: Node, facts: WaitFacts) => string} site
 */
function planWaitProbes(program, source, site) {
  const survey = new Survey(program, source);
  /** The texts before and after a node, outermost first. @type {Map<Node, [string, string][]>} */
  const wraps = new Map();
  /** @param {Node} node @param {string} before */
  const wrap = (node, before, after = '))') =>
    wraps.set(node, [...(wraps.get(node) ?? []), [before, after]]);
  /** The statement that a block begins with. @type {Map<Node, string>} */
  const openings = new Map();

  /** @param {Node} task @param {string} asking */
  function planTask(task, asking) {
    wrap(task, `((${TICKET})=>(`, `))(${PROBES}.ticket(${asking}))`);
    const start = `${PROBES}.started(${TICKET})`;
    const { body } = task;
    if (!task.expression) return void openings.set(body, `${start};`);
    const result = site(body, { role: 'result', at: body.start });
    wrap(body, `(${start},${PROBES}.link(${result},${PROBES}.count,(`, ')))');
  }

  /** @param {Node} call */
  function planLink(call) {
    const facts = survey.describeLink(call);
    const link = site(call.callee.property, facts);
    if (!survey.linkOn(call)) wrap(call, `${PROBES}.chain(${link},${PROBES}.count,(`);
    wrap(call.callee.object, `${PROBES}.link(${link},${PROBES}.count,(`);
  }

  /** @param {Node} call */
  function planCall(call) {
    const { callee } = call;
    const target = callee.object ?? callee;
    if (target.type === 'Super' || isInChain(target) || callee.name === 'eval') return;
    if (survey.givesBack(call)) {
      const [first] = call.arguments;
      const given = callee.object && first?.type === 'Identifier' ? first.name : 'void 0';
      wrap(target, `${PROBES}.gives((`, `),${given})`);
    } else if (isInChain(call) || calledName(call) === '') {
      return;
    } else if (isLink(call)) {
      planLink(call);
    } else if (isRace(call)) {
      wrap(call, `${PROBES}.race(${PROBES}.count,(`);
      const [first] = call.arguments;
      if (first && first.type !== 'SpreadElement') wrap(first, `${PROBES}.rivals((`);
    } else {
      const facts = survey.describeAsk(call);
      if (!facts) return;
      const asking = site(callee.property ?? callee, { ...facts, call: fullName(call) });
      wrap(call, `${PROBES}.asked(${asking},${PROBES}.count,(`);
      wrap(target, `${PROBES}.asking(${asking},(`);
      const task = taskOf(call);
      if (task) planTask(task, asking);
    }
  }

  return {
    describeAwait: (/** @type {Node} */ node) => survey.describeAwait(node),
    /** @param {Node} node @param {InstanceType<typeof import('internal/probes/text').ProbedText>} text
     * @param {() => void} visitInside */
    surround(node, text, visitInside) {
      if (node.type === 'CallExpression') planCall(node);
      const pairs = wraps.get(node) ?? [];
      const opening = openings.get(node);
      for (const [before] of pairs) text.insert(node.start, before);
      if (opening) text.insert(node.start + 1, opening);
      visitInside();
      for (const [, after] of pairs.toReversed()) text.insert(node.end, after);
    },
  };
}

module.exports = { isInChain, planWaitProbes };
