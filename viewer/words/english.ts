import type { Term } from '../trace/events';
import { failuresEnglish } from './failures-english';
import { englishNames } from './names';
import { pageEnglish } from './page-english';
import { say } from './phrase';

/** `time` is how long it lasts, unless it lasts `until` something else has happened. */
type Departures = Record<Term<'departure'>, (name: string, time: string, until?: string) => string>;

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };

const late = (time: string, until?: string) => (until ? `after ${until}` : `${time} late`);

export const english = {
  panels: {
    source: 'Source',
    console: 'Console',
    stack: 'Call stack',
    loop: 'Event loop',
    queues: 'Queues',
    waiting: 'Waiting outside',
    heap: 'Heap',
    path: 'Event path',
    document: 'Document',
    why: 'Why this step',
    timeline: 'Timeline',
    controls: 'Controls',
    actors: 'Processes and workers',
  },
  names: englishNames,
  waits: {
    timers: 'Timers',
    events: 'Events',
    io: 'I/O',
    pool: 'Thread pool',
    promises: 'Promises',
  },
  commands: {
    play: 'Play or pause',
    forward: 'Step forward',
    back: 'Step back',
    nextCallback: 'Next callback',
    previousCallback: 'Previous callback',
    nextActor: 'Next process or worker',
    arrow: 'Follow a message or a start',
    nextTest: 'Next test',
    start: 'Go to the start',
    end: 'Go to the end',
    faster: 'Faster',
    slower: 'Slower',
    departure: 'Next departure',
    parting: 'First difference',
    together: 'Step together',
    skip: 'Skip internal jobs',
    runners: 'Show or hide runners',
    link: 'Copy a link to this step',
    theme: 'Light or dark',
    language: '日本語',
    help: 'Keys',
  },
  play: 'Play',
  pause: 'Pause',
  speed: 'Speed',
  file: 'File',
  close: 'Close',
  copied: 'Link copied',
  notCopied: 'The link is in the address bar',
  clickHint:
    'Click a line of output or an entry to go to where it was scheduled. The browser’s Back returns.',
  browser: 'Browser',
  empty: 'empty',
  anonymous: '(anonymous)',
  topLevel: '(top level)',
  noSource: 'The trace holds no text of this file.',
  noHeap: 'not measured yet',
  departure: 'Departure',
  internalJob: 'Internal',
  noDifference: 'These runs do not differ',
  unref: 'Does not keep the loop alive',
  betweenCallbacks: 'between callbacks',
  inPhases: 'one phase at a time',
  notStarted: 'not started',
  stopped: 'stopped',
  asleep: 'asleep',
  firstPass: 'first pass',
  awaitsThread: 'waits for a thread',
  workDone: 'finished',
  overdue: (time: string) => `overdue by ${time}`,
  onThread: (thread: number) => `on thread ${thread}`,
  peak: (size: string) => `${size} at its largest`,
  turn: (turn: string) => `turn ${turn}`,
  step: (step: string, last: string) => `step ${step} of ${last}`,
  callback: (number: string) => `callback ${number}`,
  more: (count: string) => `${count} more`,
  earlier: (count: string) => `${count} earlier lines`,
  later: (count: string) => `${count} later lines`,
  goToOrigin: 'Go to where it was scheduled',

  noTrace: 'This page holds no trace. Make one with: rondo view FILE',
  notices: {
    failed: (status: number) => `Fails with status ${status}`,
    cut: 'Trace cut short',
    truncated: 'Trace truncated',
    unrecorded: 'Output of non-rondo commands, such as echo, may be missing.',
  },

  page: pageEnglish,
  failures: failuresEnglish,

  tree: {
    kinds: { process: 'Process', worker: 'Worker' } as Record<Term<'actor'>, string>,
    runner: 'Runner',
    runners: (count: number) => (count === 1 ? '1 runner' : `${count} runners`),
    nextIn: (name: string) => `Go to where ${name} next takes over`,
    from: {
      message: (name: string) => `Sent by ${name}`,
      start: (name: string) => `Started by ${name}`,
    },
    to: {
      message: (name: string) => `Received by ${name}`,
      start: (name: string) => `Starts ${name}`,
    },
    goToTest: 'Go to a test',
    outcomes: {
      unfinished: 'unfinished',
      passed: 'passed',
      failed: 'failed',
      skipped: 'skipped',
    } satisfies Record<Term<'outcome'>, string>,

    takesOver: (name: string) => say`${name} takes over. `,
    meanwhile: (name: string) => say`Meanwhile, ${name} goes on. `,
    starts: (name: string, parent: string) =>
      say`${name} begins, started by ${parent}, with an event loop of its own.`,
    ends: (name: string, status: number) => say`${name} ends with status ${status}.`,
    isGone: (name: string) => say`${name} ends.`,
    sends: (name: string) => say`A message is sent, which ${name} will receive.`,
    sendsUnseen: () => say`A message is sent; the trace does not show it being received.`,
    receives: (name: string, time: string) =>
      say`A message arrives, which ${name} sent ${time} ago.`,
    receivesUntimed: (name: string) => say`A message arrives, which ${name} sent.`,
    receivesUnseen: () => say`A message arrives; the trace does not show who sent it.`,
    pipes: (text: string) => say`It writes ${text} to an output that is not this console.`,
    fileBegins: (name: string) => say`The test file ${name} begins.`,
    fileEnds: (name: string) => say`The test file ${name} is over.`,
    fileFails: (name: string) => say`The test file ${name} fails outside its tests.`,
    testBegins: (name: string) => say`The test ${name} begins.`,
    testEnds: (name: string, outcome: string) => say`The test ${name} is over: ${outcome}.`,
  },

  subjects: {
    roles: {
      client: 'client socket',
      accepted: 'server socket',
      stdin: 'child’s stdin',
      stdout: 'child’s stdout',
      stderr: 'child’s stderr',
    },
    named(name: string, ordinal: number, is?: Term<'class'>) {
      if (ordinal > 0) return `the ${ordinal}${ENDINGS[ORDINALS.select(ordinal)]} ${name}`;
      return is === 'request' ? name : `the ${name}`;
    },
    timed: (delay: string, name: string) => `${delay} ${name}`,
    eventOf: (handle: string) => `an event on ${handle}`,
    frame: (number: number) => `frame ${number}`,
  },
  departures: {
    'late-start': (name, time, until) => `${name} starts ${late(time, until)}`,
    'late-step': (name, time, until) =>
      `${name} pauses between its system calls ${until ? `until after ${until}` : `for ${time}`}`,
    'late-finish': (name, time, until) => `${name} finishes ${late(time, until)}`,
    'late-event': (name, time, until) => `${name} is noticed ${late(time, until)}`,
    'late-callback': (name, time) => `the callback for ${name} begins ${time} late`,
    'slow-callback': (name, time) => `the code run for ${name} takes ${time}`,
    pause: (name, time) => `a pause of ${time} follows the setting of ${name}`,
    'late-wake': (name, time) => `the loop wakes ${time} late for ${name}`,
    'early-turn': () => 'the first turn begins before the 1 ms timer is due',
    'late-actor': (name, time, until) => `${name} comes ${late(time, until)}`,
    'early-actor': (name, time) => `${name} comes ${time} early`,
    'early-start': (name) => `${name} starts at once, ahead of a synchronous call that follows it`,
    'split-read': (name) => `a read on ${name} comes in two parts`,
    'short-write': (name) => `${name} has room for only part of a write, and the rest waits`,
    'late-frame': (name, time) => `${name} comes ${time} late`,
    'early-click': (name, time) => `${name} comes ${time} early`,
    'late-arrival': (name, time) => `${name} comes ${time} late`,
  } as Departures,

  why: {
    start: () => say`Nothing has run yet. Press ${'Space'} to play, or ${'→'} to take one step.`,

    script: () =>
      say`The script runs first, to its end: nothing that it schedules can interrupt it.`,
    load: () => say`The runtime loads the program, none of whose own code runs in this callback.`,
    module: () => say`The top level of this ${'ES module'} runs inside a microtask.`,
    beforeExit: () =>
      say`Nothing keeps the loop alive, so ${'beforeExit'} gives the program a last chance to schedule more.`,
    exitEvent: () =>
      say`The process is ending: ${'exit'} listeners run, and the loop never turns again.`,
    rejections: () =>
      say`The queues have drained, so rejections that still have no handler are reported.`,
    uncaught: () => say`Nothing caught the exception, so it is reported before anything else runs.`,
    callback: (name: string) => say`The runtime calls ${name}.`,

    tick: () => say`The stack is empty, so ${'ticks'} run before the loop may go on.`,
    tickBeforeMicrotasks: () =>
      say`${'Ticks'} drain before ${'microtasks'}, whichever was queued first.`,
    nextTick: () =>
      say`The ${'tick'} queue drains to its end, new ticks included, before the loop may go on.`,
    tickAfterMicrotasks: () =>
      say`The microtask queue is empty at last, so the ${'ticks'} queued meanwhile have their turn.`,
    microtask: () => say`No tick is waiting, so ${'microtasks'} drain before the loop may go on.`,
    nextMicrotask: () =>
      say`The ${'microtask'} queue drains to its end, new jobs included, before the loop may go on.`,
    microtaskBeforeTicks: () =>
      say`Once ${'microtasks'} are draining they go on to the end, so the waiting ${'tick'} comes after them.`,
    moduleMicrotask: () =>
      say`An ES module runs inside a microtask, so its ${'microtasks'} come before its ${'ticks'}.`,
    browserMicrotask: () =>
      say`The stack is empty, so ${'microtasks'} drain before any other task or a frame.`,
    node10TimersDrain: () =>
      say`Node 10 drains ticks and microtasks only now, after the ${'whole list of timers'} with this delay.`,
    node10ImmediatesDrain: () =>
      say`Node 10 drains ticks and microtasks only now, after the ${'whole batch of immediates'}.`,
    node10Timer: () =>
      say`Node 10 runs ${'all due timers of one delay'} with no drain between them, so the queued jobs wait.`,
    node10Immediate: () =>
      say`Node 10 runs ${'the whole batch of immediates'} with no drain between them, so the queued jobs wait.`,
    skippedDrain: () =>
      say`The uncaught exception ${'skipped the drain'}, so this callback runs while jobs are still queued.`,

    timer: (delay: string, waited: string) =>
      say`This ${delay} timer is due and the loop is in its ${'timers'} phase, so it runs, ${waited} after it was set.`,
    timerByLoopClock: (delay: string) =>
      say`This ${delay} timer is due by the loop’s clock, which counts whole milliseconds, so it runs in the ${'timers'} phase.`,
    immediate: () =>
      say`Poll is over, so the ${'check'} phase runs the immediates queued before it began.`,
    nextImmediate: () =>
      say`No tick or microtask is left, so the ${'check'} phase goes on to its next immediate.`,
    request: (name: string) =>
      say`${name} has finished, and the ${'poll'} phase is where results are delivered.`,
    handle: (name: string) =>
      say`${name} has something to report, and the ${'poll'} phase is where I/O is delivered.`,
    pending: (name: string) =>
      say`The result of ${name} was known at once, but its callback was put off to the ${'pending'} phase.`,
    closed: (name: string) =>
      say`${name} was closed, and close callbacks run in the ${'close'} phase, after check.`,
    task: (name: string) => say`No microtask is left, so the loop takes one ${'task'}: ${name}.`,
    overtakingTask: (name: string) =>
      say`A browser picks each ${'task'} by its priority and source, so ${name} overtakes one queued earlier.`,
    frame: () => say`A frame is due, so ${'animation frame'} callbacks run before it is drawn.`,
    idle: () =>
      say`No task is ready and no frame is due, so ${'idle'} callbacks get the spare time.`,
    fromQueue: (name: string, queue: string) => say`${name} is next in the ${queue} queue.`,

    call: (name: string) => say`${name} is called, and goes on top of the stack.`,
    resume: (name: string) => say`${name} goes on from where it paused.`,
    line: (place: string) =>
      say`${place} runs next; whatever is queued waits for the stack to empty.`,
    return: (name: string) => say`${name} returns, and leaves the stack.`,
    await: (name: string) =>
      say`${name} pauses at ${'await'} and leaves the stack; once the promise settles, a microtask resumes it.`,
    yield: (name: string) =>
      say`${name} pauses at ${'yield'} and leaves the stack until it is asked for more.`,
    done: (time: string) => say`The callback is over after ${time}, and the stack is empty.`,
    scriptDone: (time: string) =>
      say`The script is over after ${time}, and the stack is empty: now what it queued can run.`,
    doneUntimed: () => say`The callback is over, and the stack is empty.`,
    scriptDoneUntimed: () =>
      say`The script is over, and the stack is empty: now what it queued can run.`,
    output: () => say`The program prints at once: output does not wait for the loop.`,

    setTimer: (delay: string) =>
      say`A ${delay} timer is set, and waits outside the queues until it is due.`,
    setNextBeat: (delay: string) => say`The interval is set again, to be due in ${delay}.`,
    shortestDelay: () => say` In Node a delay of ${'0'}, or none, counts as 1 ms.`,
    nestedDelay: () => say` A browser gives ${'deeply nested'} timers at least 4 ms.`,
    tooLate: (name: string) => say`${name} is scheduled, but the program ends before it can run.`,
    startRequest: (name: string) =>
      say`${name} is started, and goes on outside while the program continues.`,
    openHandle: (name: string) => say`${name} is opened, and the loop watches it for events.`,
    awaitPromise: (name: string) =>
      say`${name} waits for its promise, and is queued only when that settles.`,
    make: (name: string) => say`${name} is scheduled, and waits for its time.`,
    queueTick: () =>
      say`A ${'tick'} is queued, to run when the stack is empty and before the loop goes on.`,
    queueMicrotask: () =>
      say`A ${'microtask'} is queued, to run when the stack is empty and before the loop goes on.`,
    queueTask: (name: string) =>
      say`${name} joins the ${'task'} queue, from which the loop takes one in each turn.`,
    timerAtOnce: () =>
      say`A timer with ${'no delay'} has nothing to wait for, so it joins the task queue at once.`,
    queueSettled: (name: string) =>
      say`The promise has already settled, so ${name} joins the ${'microtask'} queue at once.`,
    settle: (name: string) =>
      say`Its promise has settled, so ${name} joins the ${'microtask'} queue.`,
    queueLate: (name: string) =>
      say`${name} joined the ${'microtask'} queue at some point up to here; the trace cannot say just when.`,
    queueImmediate: () => say`An ${'immediate'} is queued, for the loop’s next ${'check'} phase.`,
    queueFrame: () =>
      say`An ${'animation frame'} callback is queued, to run just before the next frame is drawn.`,
    queueIdle: () => say`An ${'idle'} callback is queued, for when the loop has time to spare.`,
    timerDue: (delay: string, queue: string) =>
      say`The loop finds the ${delay} timer due, so it joins the ${queue} queue.`,
    ready: (name: string) => say`${name} is ready, so its callback joins the ${'poll'} queue.`,
    closing: (name: string) =>
      say`${name} is closing, and its callback waits for the ${'close'} phase.`,
    queue: (name: string, queue: string) => say`${name} joins the ${queue} queue.`,
    cancel: (name: string) => say`${name} is cancelled, and will never run.`,
    unqueue: (name: string) => say`${name} leaves its queue without running a callback.`,
    end: (name: string) => say`${name} is over, with no callback to run.`,

    phase: (phase: string) => say`The loop moves on to its ${phase} phase.`,
    newTurn: (phase: string) => say`The loop begins a new turn, with its ${phase} phase.`,
    phaseAfter: (phase: string, passed: string[]) =>
      say`The loop finds nothing to do in ${passed.join(', ')}, and moves on to its ${phase} phase.`,
    sleep: (time: string) =>
      say`Nothing is ready, so the loop sleeps until I/O comes or a timer is due, ${time} at most.`,
    sleepInPage: (time: string) =>
      say`Nothing is ready, so the loop sleeps until I/O comes or a task or a frame is due, ${time} at most.`,
    sleepForIo: () =>
      say`Nothing is ready and no timer is set, so the loop sleeps until I/O comes.`,
    wakes: () => say`The loop wakes`,
    wakesAfter: (time: string) => say`The loop wakes after ${time}`,
    forIo: () => say`, as I/O is ready.`,
    inVain: () => say`, but none of the program’s I/O is ready.`,
    onTime: () => say`, as its time to sleep is up.`,

    exception: (message: string) => say`Nothing catches ${message}`,
    rejection: (message: string) => say`A promise is left rejected with no handler: ${message}`,
    handledException: (message: string) =>
      say`Nothing catches ${message}, but a listener lets the program go on.`,
    handledRejection: (message: string) =>
      say`A rejection has no handler (${message}), but the program goes on.`,
    departure: (text: string) => say`The schedule departs from the usual order here: ${text}`,

    exitEmpty: (status: number) =>
      say`Nothing is left to wait for, so the program ends with status ${status}.`,
    exitLeaving: (status: number) =>
      say`What still waits ${'does not keep the loop alive'}, so the program ends with status ${status}.`,
    exitCalled: (status: number) =>
      say`The program calls ${'process.exit'}, and ends with status ${status} whatever still waits.`,
    exitError: (status: number) =>
      say`The error ends the program with status ${status}, whatever still waits.`,
    cutLimit: (detail: string) =>
      say`The trace is cut here, at its limit of ${detail}; the program went on.`,
    cutTimeout: (detail: string) =>
      say`The trace is cut here, as the time allowed ran out (${detail}).`,
    cutBlocked: (detail: string) =>
      say`The time allowed ran out (${detail}) with code ${'still on the stack'}, so nothing that waits could run.`,
    cutInterrupt: (detail: string) =>
      say`The trace is cut here, as the run was interrupted (${detail}).`,
    cutCrash: (detail: string) => say`The trace is cut here, as the process died (${detail}).`,
    cut: (detail: string) => say`The trace is cut here (${detail}).`,
    truncated: () => say`The trace is truncated: it stops here, before the program’s end.`,
  },
};

export type Words = typeof english;
