// The rules that every trace obeys. `checkTrace` throws at the first event that breaks one.
import assert from 'node:assert/strict';

/** Queues that run strictly in the order of entry. */
const FIRST_IN_FIRST_OUT = new Set(['ticks', 'microtasks', 'check', 'frames', 'main']);
const JOB_QUEUES = ['ticks', 'microtasks'];

export const parseTrace = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

class Checker {
  files = new Set();
  items = new Map();
  queues = new Map();
  running;
  depth = 0;
  steps = 0;
  /** An uncaught exception skips a drain, and leaves jobs behind until the queues are next empty. */
  mayHaveLeftovers = false;
  previousTask;
  /** Calls stay open only if their actor ends inside them, as by `process.exit`. */
  isCutOff = false;

  constructor(loop) {
    this.loop = loop;
  }

  queueNamed(name) {
    if (!this.queues.has(name)) this.queues.set(name, []);
    return this.queues.get(name);
  }

  itemOf({ id }) {
    assert.ok(this.items.has(id), 'it was not made, or has ended');
    return this.items.get(id);
  }

  leaveQueue(item) {
    assert.ok(item.queue, 'it is in no queue');
    const queue = this.queueNamed(item.queue);
    queue.splice(queue.indexOf(item), 1);
    item.queue = undefined;
  }

  /** Node 10 drains only after a whole list of timers or batch of immediates. */
  isMidBatch(item) {
    return this.loop === 'node10' && item.is === 'task' && this.previousTask?.kind === item.kind;
  }

  checkDrained(item) {
    const waiting = JOB_QUEUES.flatMap((name) => this.queueNamed(name)).length;
    if (waiting === 0) this.mayHaveLeftovers = false;
    else assert.ok(this.mayHaveLeftovers || this.isMidBatch(item), 'jobs are still queued');
    this.previousTask = item;
  }

  file({ id }) {
    this.files.add(id);
  }

  make(event) {
    assert.ok(!this.items.has(event.id), 'its id is in use');
    assert.ok((event.by ?? 0) <= this.steps, 'its maker has not run');
    this.items.set(event.id, { ...event });
  }

  queue(event) {
    const item = this.itemOf(event);
    assert.equal(item.queue, undefined, 'it is queued already');
    Object.assign(item, { queue: event.queue, late: event.late });
    this.queueNamed(event.queue).push(item);
  }

  unqueue(event) {
    this.leaveQueue(this.itemOf(event));
  }

  run(event) {
    const item = this.itemOf(event);
    assert.equal(this.running, undefined, 'another callback is running');
    assert.equal(item.queue, event.queue, 'it was not in that queue');
    assert.equal(event.step, ++this.steps);
    if (FIRST_IN_FIRST_OUT.has(item.queue) && !item.late) {
      assert.equal(this.queueNamed(item.queue)[0].id, item.id, 'it is not first in its queue');
    }
    this.leaveQueue(item);
    const isJobOrHandler = JOB_QUEUES.includes(event.queue) || item.kind === 'uncaughtException';
    if (!isJobOrHandler) this.checkDrained(item);
    this.running = item;
  }

  done() {
    assert.ok(this.running, 'nothing is running');
    this.isCutOff = this.depth !== 0;
    this.running = undefined;
  }

  end(event) {
    assert.equal(this.itemOf(event).queue, undefined, 'it is still queued');
    this.items.delete(event.id);
  }

  call() {
    assert.ok(this.running, 'no callback is running');
    this.depth++;
  }

  line() {
    assert.ok(this.depth > 0, 'no call is open');
  }

  return() {
    assert.ok(this.depth-- > 0, 'no call is open');
  }

  output() {
    assert.ok(this.running, 'no callback is running');
  }

  error({ origin }) {
    this.mayHaveLeftovers ||= origin === 'uncaughtException' && this.loop !== 'browser';
  }

  phase() {
    assert.equal(this.running, undefined, 'a callback is running');
    this.previousTask = undefined;
  }

  change(event) {
    this.itemOf(event);
  }

  work(event) {
    this.itemOf(event);
    assert.ok(event.start <= event.finish && event.finish <= event.t);
  }

  send() {
    assert.ok(this.running, 'no callback is running');
  }

  receive() {
    this.send();
  }

  exit() {
    assert.equal(this.running, undefined, 'a callback is running');
  }
}

/** What holds between the actors. */
class Tree {
  messages = new Set();

  constructor(loop) {
    this.loop = loop;
    this.living = new Map([[0, new Checker(loop)]]);
    this.known = new Set([0]);
  }

  /** The checker of the event's actor. */
  follow({ e, actor = 0, parent, message }) {
    if (e === 'actor') {
      assert.ok(
        !this.known.has(actor) && this.known.has(parent),
        'it is not new, or has no parent',
      );
      this.known.add(actor);
      this.living.set(actor, new Checker(this.loop));
    }
    const checker = this.living.get(actor);
    assert.ok(checker, 'its actor has not begun, or has ended');
    if (e === 'actor-end') this.living.delete(actor);
    if (e === 'send' || e === 'receive')
      assert.equal(
        this.messages.has(message),
        e === 'receive',
        'a message is sent once, and first',
      );
    if (e === 'send') this.messages.add(message);
    return checker;
  }
}

export function checkTrace([header, ...events]) {
  assert.equal(header.format, 'rondo-trace');
  assert.ok([1, 2].includes(header.version));
  const tree = new Tree(header.loop);
  events.forEach((event, index) => {
    try {
      const checker = tree.follow(event);
      assert.ok(event.t >= (events[index - 1]?.t ?? 0), 'time went back');
      assert.ok(event.at === undefined || checker.files.has(event.at[0]), 'its file is unknown');
      assert.equal(
        event.e === 'exit' || event.e === 'cut',
        index === events.length - 1,
        'a trace ends once',
      );
      assert.ok(
        !checker.isCutOff || ['exit', 'actor-end'].includes(event.e),
        'calls are still open',
      );
      checker[event.e]?.(event);
    } catch (error) {
      throw new Error(`line ${index + 2}: ${JSON.stringify(event)}: ${error.message}`, {
        cause: error,
      });
    }
  });
}
