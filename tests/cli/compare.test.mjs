import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { OLD_PAGE, tracesIn } from '../trace/page.mjs';
import { rondo, scratch } from './harness.mjs';

delete process.env.COLUMNS;

/** Virtual time keeps the machine's speed out of the order. */
function compare(source, { flags = ['--virtual-time'], ...options } = {}) {
  const cwd = scratch({ 'main.js': source });
  return { cwd, ...rondo(['compare', ...flags, 'main.js'], { cwd, ...options }) };
}

const SPIN = 'const spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };\n';
const TWO_TIMERS = `for (const name of ['a', 'b'])
  setTimeout(function timer() {
    console.log(name);
    Promise.resolve().then(function job() { console.log(name + '!'); });
  }, 5);`;

test('it marks the first line that differs, and names the callbacks and the rule', () => {
  const { status, stdout, stderr } = compare(TWO_TIMERS);
  assert.deepEqual([status, stderr], [1, '']);
  assert.equal(
    stdout,
    `     node | node10 | browser
     -----+--------+--------
  1  a    | a      | a
> 2  a!   | b      | a!
  3  b    | a!     | b
  4  b!   | b!     | b!

node and node10 part at line 2:
  node     #3 then microtask job() (main.js:4), after #2 5 ms timer timer() (main.js:2)
  node10   #3 5 ms timer timer() (main.js:2)
  rule     Node drains ticks and microtasks after every timer. Node 10 does so only after the whole list of due timers with one delay.

node and browser print the same.
`,
  );
});

test('the same output is status 0', () => {
  const { status, stdout } = compare('setTimeout(() => console.log(2)); console.log(1);');
  assert.equal(status, 0);
  assert.match(stdout, /2 {2}2 +\| 2 +\| 2\n\nAll three loops print the same\.\n$/);
});

const log = (word) => `() => console.log('${word}')`;
const RULES = [
  [
    'node10',
    /after every immediate/,
    `setImmediate(() => process.nextTick(${log('tick')})); setImmediate(${log('second')});`,
  ],
  [
    'node10',
    /earlier choice.*after every timer/s,
    `const sleep = () => new Promise((wake) => setTimeout(wake, 5));
     for (const name of 'ab') (async () => { await sleep(); console.log(name); await 0; console.log(name); })();`,
  ],
  [
    'node10',
    /earlier choice.*after every timer/s,
    `setTimeout(() => queueMicrotask(() => clearTimeout(second)), 5);
     const second = setTimeout(${log('second')}, 5);
     setTimeout(${log('last')}, 50);`,
  ],
  [
    'node10',
    /likely cause.*after every timer/s,
    `const seen = [];
     for (const name of 'ab') setTimeout(() => { seen.push(name); queueMicrotask(() => seen.push('!')); }, 5);
     setTimeout(() => console.log(seen.join()), 50);`,
  ],
  [
    'node10',
    /interval whose callback throws/,
    `let runs = 0;
     process.on('uncaughtException', () => runs === 1 && setTimeout(${log('timer')}, 3));
     const interval = setInterval(() => { console.log('beat'); if (++runs === 3) clearInterval(interval); throw 1; }, 3);`,
  ],
  [
    'node10',
    /whole file is one request/,
    `require('fs').readFile(__filename, ${log('read')}); require('fs').stat('.', ${log('stat')});`,
  ],
  [
    'node10',
    /timers end a turn in Node/,
    `${SPIN}setImmediate(() => { setTimeout(${log('timer')}, 1).unref(); spin(5); });`,
  ],
  [
    'node10',
    /unref\(\) moves a timer/,
    `${SPIN}const first = setTimeout(${log('a')}, 5); setTimeout(${log('b')}, 5); first.unref(); setTimeout(() => {}, 50);`,
  ],
  [
    'node10',
    /cuts the fraction/,
    `${SPIN}for (const ms of [5, 5.5, 5]) setTimeout(() => console.log(ms), ms); spin(12);`,
  ],
  [
    'node10',
    /reads the clock once/,
    `${SPIN}setTimeout(() => { setImmediate(${log('immediate')}); spin(20); setTimeout(() => {}); }, 5); setTimeout(${log('timer')}, 15);`,
  ],
  ['node10', /only a warning in Node 10/, 'Promise.reject(new Error("no"));'],
  ['node10', /a value differs/, 'console.log(process.pid);'],
  ['browser', /none of Node's globals/, `process.nextTick(${log('tick')});`],
  ['browser', /none of a page's globals/, `requestAnimationFrame(${log('frame')});`],
  ['browser', /none of a page's globals/, 'document.title;'],
  ['browser', /classic script/, 'export default console.log(1);'],
  ['browser', /a timer is an object/, 'setTimeout(() => {}).unref();'],
  ['browser', /also takes a string/, 'setTimeout("console.log(1)");'],
  ['browser', /wraps it to 32 bits/, `setTimeout(${log('a')}, 2 ** 32);`],
  [
    'browser',
    /page prints it and goes on/,
    `setTimeout(${log('later')}, 5); throw new Error('x');`,
  ],
  [
    'browser',
    /reports it from a later task/,
    `const lost = Promise.reject(1); setTimeout(() => lost.catch(${log('caught')}));`,
  ],
  [
    'browser',
    /delay of 0 to 1 ms/,
    'for (const ms of [1, 0]) setTimeout(() => console.log(ms), ms);',
  ],
  [
    'browser',
    /nested more than five deep/,
    `const nest = (left) => (left > 0 ? setTimeout(nest, 0, left - 1) : console.log('deep'));
     nest(20);
     setTimeout(${log('plain')}, 35);`,
  ],
  [
    'browser',
    /strictly by deadline/,
    `${SPIN}setTimeout(${log('a')}, 10); setTimeout(${log('b')}, 15); spin(10); setTimeout(${log('c')}, 10); spin(20);`,
  ],
  [
    'browser',
    /keeps to the beat/,
    `${SPIN}let beats = 0;
     const interval = setInterval(() => { console.log('beat'); if (++beats === 2) clearInterval(interval); }, 20);
     setTimeout(${log('timer')}, 45);
     spin(30);`,
  ],
  [
    'browser',
    /each message is a task/,
    `const { port1, port2 } = new MessageChannel();
     port2.onmessage = () => { console.log('message'); port2.close(); };
     ${SPIN}port1.postMessage(1); setTimeout(${log('timer')}); spin(3);`,
  ],
  [
    'browser',
    /only Node has ticks/,
    `queueMicrotask(${log('job')}); (globalThis.process?.nextTick ?? queueMicrotask)(${log('soon')});`,
  ],
];

for (const [loop, rule, source] of RULES) {
  test(`${loop}: ${rule.source}`, () => {
    const { status, stdout } = compare(source);
    assert.equal(status, 1, stdout);
    const paragraph = stdout.split('\n\n').find((text) => text.startsWith(`node and ${loop} `));
    assert.match(paragraph, rule);
  });
}

test('a loop that cannot run the file has the error in its column', () => {
  const { stdout } = compare('console.log(1);\nprocess.nextTick(() => console.log(2));');
  assert.match(
    stdout,
    /^> 2 {2}2 +\| 2 +\| Uncaught ReferenceError: process is not defined \(main\.js:2\)$/m,
  );
});

test('columns line up with wide and joined characters, and wrap to the width', () => {
  const lines = ['日本語です', 'e\u0301', '\u{1f469}\u200d\u{1f4bb}', 'one two three'];
  const source = `for (const line of ${JSON.stringify(lines)}) console.log(line);`;
  const { stdout } = compare(source, { env: { ...process.env, COLUMNS: '35' } });
  const row = (margin, cell, pad) => margin + [cell, cell, cell].join(`${' '.repeat(pad)} | `);
  assert.deepEqual(stdout.split('\n').slice(2, 8), [
    row('  1  ', '日本語で', 0),
    row('     ', 'す', 6),
    row('  2  ', lines[1], 7),
    row('  3  ', lines[2], 6),
    row('  4  ', 'one two', 1),
    row('     ', 'three', 3),
  ]);
});

test('escape sequences in output and names stay text', () => {
  const { stdout } = compare(`const name = '\\x1b[2J';
    setTimeout({ [name]() { console.log('\\x1b]0;title\\x07'); } }[name], 1);
    setTimeout(() => console.log('other'), 0);`);
  assert.ok(stdout.includes('\\x1b]0;title\\x07') && stdout.includes('timer \\x1b[2J()'), stdout);
  assert.ok(!stdout.includes('\x1b'));
});

test('a long output is shown around where it parts, and repeats are counted', () => {
  const { stdout } = compare(`for (let i = 0; i < 500; i++) console.log(i);
    for (let i = 0; i < 50; i++) console.log('again');
    ${TWO_TIMERS}`);
  assert.match(stdout, /\(\d+ more lines\)/);
  assert.match(stdout, /\(\d+ more of the same\)/);
  assert.match(stdout, /^> 552 {2}a! +\| b /m);
  assert.ok(stdout.split('\n').length < 100);
});

test('each run reads the same input, and a child is heard', () => {
  const source = `console.log(require('fs').readFileSync(0, 'utf8'));
    require('child_process').spawnSync('echo', ['child'], { stdio: 'inherit' });`;
  const { stdout } = compare(source, { input: 'typed' });
  assert.match(stdout, /typed \| typed .*\n.*child \| child /);
});

test('a run that is killed has its status in its column', () => {
  const { status, stdout } = compare(`globalThis.process?.kill(process.pid, 'SIGKILL');`);
  assert.equal(status, 1);
  assert.match(stdout, /> 1 {2}\[exit status 137\] \| \[exit status 137\] \|\n/);
});

test('runs that are all cut before they differ are an error', () => {
  const { status, stdout, stderr } = compare('for (;;);', { flags: ['--timeout=0.2'] });
  assert.equal(status, 2);
  assert.match(stdout, /\[stopped after 0\.2 s\]/);
  assert.match(stderr, /--timeout/);
});

test('past the limit of events the output is still compared', () => {
  const { status, stdout } = compare(TWO_TIMERS, { flags: ['--virtual-time', '--max-events=5'] });
  assert.equal(status, 1);
  assert.match(stdout, /^> 2 {2}a! +\| b /m);
  assert.match(stdout, /--max-events/);
});

test('-o writes a player for each loop', () => {
  const { status, cwd } = compare(TWO_TIMERS, { flags: ['--virtual-time', '-o', 'three.html'] });
  assert.equal(status, 1);
  assert.deepEqual(
    tracesIn(path.join(cwd, 'three.html')).map(({ label, loop, output }) => [label, loop, output]),
    [
      ['node', 'node', 'a\na!\nb\nb!\n'],
      ['node10', 'node10', 'a\nb\na!\nb!\n'],
      ['browser', 'browser', 'a\na!\nb\nb!\n'],
    ],
  );
});

test('an interrupt ends all the runs, and keeps the old page', () => {
  const cwd = scratch({
    'main.js': `process.kill(process.ppid, 'SIGINT'); setInterval(() => {}, 1000);`,
    'old.html': OLD_PAGE,
  });
  const { status, stderr } = rondo(['compare', '-o', 'old.html', 'main.js'], { cwd });
  assert.deepEqual([status, stderr], [2, 'rondo: interrupted during the run under node\n']);
  assert.equal(fs.readFileSync(path.join(cwd, 'old.html'), 'utf8'), OLD_PAGE);
  assert.deepEqual(fs.readdirSync(cwd).sort(), ['main.js', 'old.html']);
});

test('bad usage is status 2, with the cause', () => {
  const cwd = scratch({ 'main.js': '', 'saved.jsonl': '' });
  for (const [args, message] of [
    [[], /needs a FILE/],
    [['missing.js'], /cannot read missing\.js/],
    [['--loop=node10', 'main.js'], /takes no --loop/],
    [['--schedule=absent', 'main.js'], /takes no --schedule/],
    [['--virtual-time', '--seed=4294967297', 'main.js'], /--seed must be from 0/],
    [['saved.jsonl'], /needs a program/],
    [['-o', 'main.js', 'main.js'], /would replace the input/],
    [['-o', 'no/such.html', 'main.js'], /cannot write to no\/such\.html/],
  ]) {
    const { status, stderr } = rondo(['compare', ...args], { cwd });
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, message);
  }
});

test('--help lists no option that compare refuses', () => {
  const { stdout } = rondo(['compare', '--help']);
  assert.match(stdout, /^ +--virtual-time /m);
  assert.doesNotMatch(stdout, /^ +--schedule/m);
});
