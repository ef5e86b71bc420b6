import type { Language } from '../../words';

type Line = string | undefined;

const atLine = (line: number | null) => (line ? ` at line ${line}` : '');

export const english = {
  code: 'en' as Language,
  playground: 'playground',
  otherLanguage: '日本語',
  theme: 'Light or dark',
  close: 'Close',

  ownCode: 'My code',
  editor: 'Code',
  syntax: 'Kind',
  syntaxes: { script: 'Script', module: 'ES module', typescript: 'TypeScript', html: 'HTML page' },
  loop: 'Loop',
  loops: { node: 'Node', node10: 'Node 10', browser: 'Browser' },
  clicks: 'The user clicks',
  click: (number: number) => `Selector of click ${number}`,
  removeClick: (number: number) => `Remove click ${number}`,
  addClick: '+ Click',
  selector: 'CSS selector',
  skipWaits: { label: 'Skip waits', hint: 'Timers keep their order, but nobody waits for them' },

  save: 'Save',
  unsaved: 'not saved',
  conflict: (name: string) => `${name} has changed on disk since you began, so it was not saved.`,
  overwrite: 'Replace it with mine',
  loadFromDisk: 'Load it from disk',

  lessons: 'Lessons',
  lessonsKeepWork: 'Each is a short program to run and change. Your own code stays where it is.',
  lessonNumber: (number: number, count: number) => `Lesson ${number} of ${count}`,
  previous: 'Previous lesson',
  next: 'Next lesson',
  edited: 'edited',
  reset: 'Reset',
  resetHint: "Bring back the lesson's code. Undo brings back yours",
  withheld: 'The explanation appears once you have guessed.',

  welcome: 'Watch the event loop run your code',
  howToRun: (key: string) => `Change the code if you like, then press Run or ${key}.`,
  startLessons: 'New to the loop? Pick a lesson',
  tools: { view: 'Run', compare: 'Compare', explore: 'Explore' },
  toolHints: {
    view: 'Record a real run, and step through its stack and queues.',
    compare: 'Run it under Node, Node 10 and a browser, and see where they part.',
    explore: 'Try other legal orders of events, to find one that breaks it.',
  },
  noComparingPages: "An HTML page has only the browser's loop",
  working: { view: 'Running…', compare: 'Running under each loop…', explore: 'Trying orders…' },
  stop: 'Stop',

  player: 'Player',
  wayBack: 'Esc: to the code',
  output: 'Output',
  report: 'Report',
  stale: 'Changed since this run',
  saveRun: 'Save the run',
  saveRunHint: 'One HTML page that plays this run, with no server',
  hideEditor: 'Hide the editor',
  showEditor: 'Show the editor',

  guessFirst: { label: 'Guess first', hint: 'Say what it will print before you see the run' },
  question: 'What will it print?',
  howToGuess: 'Write one line for each line of output, in order.',
  yourGuess: 'Your guess',
  check: 'Run and check',
  guessedRight: 'Your guess is right, line for line.',
  guessParts: (line: number, guessed: Line, printed: Line) =>
    `Your guess parts from the run at line ${line}. ` +
    (guessed === undefined ? 'You expected no more, ' : `You expected “${guessed}”, `) +
    (printed === undefined ? 'but it printed no more.' : `but it printed “${printed}”.`),

  finished: (status: number): string => (status ? `Exited with status ${status}` : 'Finished'),
  errors: {
    'syntax-error': (line: number | null) => `Syntax error${atLine(line)}`,
    threw: (line: number | null) => `Uncaught error${atLine(line)}`,
  },
  stoppedAfter: (seconds: number) => `It was stopped after ${seconds} s. `,
  judgedAtCut: 'The recording was full before that, so this tells of the recorded part. ',
  endless: {
    loop: {
      title: 'This code did not return',
      text: 'The event loop turns only when the stack is empty, so no timer, promise or click could have its turn. Look for a loop whose condition stays true.',
    },
    microtasks: {
      title: 'The microtasks did not run out',
      text: 'The loop goes on only when the microtask queue is empty, and each microtask queued another. Queue the next step with `setTimeout` to let others in.',
    },
    ticks: {
      title: 'The ticks did not run out',
      text: 'The loop goes on only when the `nextTick` queue is empty, and each tick queued another. Queue the next step with `setImmediate` to let others in.',
    },
    alive: {
      title: 'Something kept the loop alive',
      text: 'A program goes on while anything can still call back, such as a timer or a server. Clear or close it. For a long timer, turn on “Skip waits”.',
    },
  },
  tooMuchOutput: (kilobytes: number) => ({
    title: 'It printed too much',
    text: `It was stopped after ${kilobytes} KB of output. Look for a loop that prints and never ends.`,
  }),
  same: { title: 'The loops agree', text: 'It printed the same under each.' },
  differ: { title: 'The loops differ', text: 'In the player, go to the first difference.' },
  explored: {
    race: {
      title: 'Found an order that breaks it',
      text: 'The player shows the usual order beside the failing one.',
    },
    'none-found': {
      title: 'No order that was tried breaks it',
      text: 'The report says how much was covered. To check a result, throw an error when it is wrong.',
    },
    'fails-by-default': {
      title: 'It fails in the usual order too',
      text: 'So there was no race to look for. Run it to see why it fails.',
    },
    'does-not-repeat': {
      title: 'It does not repeat itself',
      text: 'In the same order it did something else, so more than the order of events is at work.',
    },
  },
  failed: 'rondo could not finish the run',

  notKept:
    'This browser cannot store your work, so a reload would lose it. Copy it somewhere safe.',
  retry: 'Try again',
  troubles: {
    gone: (): string =>
      'The server has gone, so nothing can be run or saved. Your code is still here: copy it, and start “rondo play” again.',
    forbidden: (): string =>
      'This address is out of date. Open the one that “rondo play” printed last.',
    'not-found': (): string => 'The server no longer has that run. Run it again.',
    'too-large': (): string => 'This code is too large for the playground.',
    busy: (): string => 'Too many runs are in progress. Try again in a moment.',
    'bad-request': (message: string) => `The server refused: ${message}`,
    'changed-on-disk': (message: string) => `It was not saved: ${message}`,
    failed: (message: string) => `The server failed: ${message}`,
  },
};

export type Words = typeof english;
