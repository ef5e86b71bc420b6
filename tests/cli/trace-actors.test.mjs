import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, scratch } from './harness.mjs';

const FAMILY = {
  'main.js': `const { Worker } = require('worker_threads');
const { fork } = require('child_process');
for (const n of [1, 2]) {
  const worker = new Worker('./double.js');
  worker.once('message', function doubled(value) {
    console.log('double', value);
  });
  worker.postMessage(n);
}
const child = fork('./greet.js');
child.on('message', function greeted(text) {
  console.log(text);
  child.disconnect();
});
child.send('world');
`,
  'double.js': `const { parentPort } = require('worker_threads');
parentPort.once('message', function double(n) {
  setTimeout(() => parentPort.postMessage(n * 2), n * 10);
});
`,
  'greet.js': `process.on('message', async function greet(name) {
  await null;
  console.log('greeting');
  process.send('hello ' + name);
  process.exitCode = 3;
});
`,
};

function record(files, flags = [], program = ['main.js']) {
  const cwd = scratch(files);
  const run = rondo(['trace', '-o', 'out.jsonl', ...flags, ...program], { cwd });
  const events = parseTrace(fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8'));
  checkTrace(events);
  return { ...run, cwd, events, all: (kind) => events.filter(({ e }) => e === kind) };
}

/** The names of the program's calls in the step of an event. */
function callsAround(events, event) {
  const own = events.filter(({ actor }) => actor === event.actor);
  const at = own.indexOf(event);
  const start = own.findLastIndex(({ e }, index) => e === 'run' && index < at);
  const end = own.findIndex(({ e }, index) => e === 'done' && index > at);
  return own.slice(start, end).flatMap(({ e, name }) => (e === 'call' ? [name] : []));
}

for (const flags of [[], ['--virtual-time']]) {
  test(`workers and a child are actors, and each message has its sender (${flags})`, () => {
    const { events, all, stdout, status } = record(FAMILY, flags);
    assert.equal(status, 0);
    assert.deepEqual(stdout.split('\n').sort(), [
      '',
      'double 2',
      'double 4',
      'greeting',
      'hello world',
    ]);
    const madeByFirst = (id) => all('make').find((made) => !made.actor && made.id === id).kind;
    const statusOf = (number) => all('actor-end').find(({ actor }) => actor === number).status;
    assert.deepEqual(
      all('actor')
        .map(({ actor, kind, name, parent, source }) => [
          kind,
          name,
          parent,
          madeByFirst(source),
          statusOf(actor),
        ])
        .sort(),
      [
        ['process', 'greet.js', 0, 'child', 3],
        ['worker', 'double.js', 0, 'Worker', 0],
        ['worker', 'double.js', 0, 'Worker', 0],
      ],
    );
    const links = all('receive').flatMap((taken) => {
      const sent = all('send').find(({ message }) => message === taken.message);
      const [handler] = callsAround(events, taken);
      const isHandler = /^(double|greet)/.test(handler);
      return isHandler ? [`${callsAround(events, sent)[0]} > ${handler}`] : [];
    });
    assert.deepEqual(links.sort(), [
      ' > doubled',
      ' > doubled',
      '(top level) > double',
      '(top level) > double',
      '(top level) > greet',
      'greet > greeted',
    ]);
  });
}

test('the text names the actor of each line, and Perfetto has tracks and arrows', () => {
  const cwd = scratch();
  const sample = path.join(import.meta.dirname, '../trace/version-2.jsonl');
  const { stdout } = rondo(['trace', sample], { cwd });
  assert.match(stdout, /^\[process \d\] start .*: greet\.js$/m);
  assert.match(stdout, /^\[process \d\] +\| greeting$/m);
  assert.match(stdout, /^\[worker \d\] +takes message \d+ from #1 of the first process$/m);

  const { traceEvents } = JSON.parse(rondo(['trace', '--format=perfetto', sample], { cwd }).stdout);
  const pids = traceEvents.filter(({ name }) => name === 'process_name').map(({ pid }) => pid);
  assert.deepEqual(pids, [1, 2, 3, 4]);
  for (const pid of pids) {
    const count = (ph) => traceEvents.filter((each) => each.pid === pid && each.ph === ph).length;
    assert.equal(count('B'), count('E'));
  }
  const ends = (ph) => traceEvents.filter((each) => each.cat === 'message' && each.ph === ph);
  const heads = ends('f');
  assert.deepEqual(
    new Set(ends('s').map(({ pid }, index) => `${pid}>${heads[index].pid}`)),
    new Set(['1>2', '1>3', '1>4', '2>1', '3>1', '4>1']),
  );
});

test('children are followed through shells, and what goes to a pipe gets there', () => {
  const files = {
    'main.js': `const text = require('child_process').execSync(\`"\${process.execPath}" a.js; true\`);
      console.log('got ' + text.toString().trim());`,
    'a.js': `require('child_process').fork('b.js')`,
    'b.js': `console.log('deep', Object.keys(process.env).filter((key) => /^RONDO_TRACE/.test(key)).length)`,
  };
  const { all, cwd } = record(files);
  assert.deepEqual(
    all('actor').map(({ actor, parent, name, source }) => [actor, parent, name, source > 0]),
    [
      [1, 0, 'a.js', false],
      [2, 1, 'b.js', true],
    ],
  );
  assert.deepEqual(
    all('piped').map(({ actor, text }) => [actor, text]),
    [[2, 'deep 0\n']],
  );
  assert.deepEqual(
    all('output').map(({ text }) => text),
    ['got deep 0\n'],
  );
  assert.match(rondo(['trace', 'main.js'], { cwd }).stdout, /^ +\| got deep 0$/m);
});

test('an actor that is killed as it writes keeps its events, and the others go on', () => {
  const { all, stdout, events } = record({
    'main.js': `const child = require('child_process').fork('spin.js');
      child.once('message', () => child.kill('SIGKILL'));
      child.on('exit', () => {
        const worker = new (require('worker_threads').Worker)('./spin.js');
        worker.once('message', () => worker.terminate().then(() => console.log('over')));
      });`,
    'spin.js': `const { parentPort } = require('worker_threads');
      parentPort ? parentPort.postMessage(0) : process.send(0);
      for (let n = 0; ; ) n++;`,
  });
  assert.equal(stdout, 'over\n');
  assert.deepEqual(
    all('actor-end').map(({ actor, status }) => [actor, status]),
    [
      [1, undefined],
      [2, 1],
    ],
  );
  assert.deepEqual(all('send').filter(({ actor }) => actor === 1).length, 1);
  assert.ok(events.indexOf(all('actor-end')[0]) < events.indexOf(all('actor')[1]));
});

test('past the limit, every actor prints for itself', () => {
  const cwd = scratch({
    'main.js': `require('child_process').fork('a.js').on('exit', () => console.log('parent'));`,
    'a.js': `for (let n = 0; n < 3000; n++) clearTimeout(setTimeout(() => {})); console.log('child');`,
  });
  const { stdout, status } = rondo(['trace', '--max-events=1000', 'main.js'], { cwd });
  assert.equal(status, 0);
  assert.match(stdout, /limit of 1000 events[^]*\nchild\nparent\n$/);
});

test("a runner's own work is left out, and the program's within it is kept", () => {
  const { all, events } = record(
    {
      'node_modules/tape/run.js': `(async () => {
        for (let n = 0; n < 2000; n++)
          await new Promise((go) => setImmediate(() => process.nextTick(go))).then(() => {});
        require(process.cwd() + '/case.js');
      })();`,
      'case.js': `setTimeout(async function late() { await null; console.log('ran'); }, 1);`,
      'main.js': `require('child_process').fork('node_modules/tape/run.js');`,
    },
    ['--max-events=400'],
  );
  assert.equal(events.at(-1).e, 'exit');
  assert.deepEqual(
    all('actor').map(({ isRunner }) => isRunner),
    [true],
  );
  assert.deepEqual(callsAround(events, all('output')[0]), ['late']);
  assert.equal(all('make').filter(({ kind }) => kind === 'immediate').length, 0);
});

test('tests are marked, in the process that runs them', () => {
  const { all } = record(
    {
      'a.test.js': `const { test } = require('node:test');
        test('good', () => {});
        test('bad', () => { throw new Error('no'); });`,
    },
    [],
    ['--test', 'a.test.js'],
  );
  assert.deepEqual(
    all('test').flatMap(({ actor, moment, name, outcome }) =>
      moment === 'ends' ? [[actor, name, outcome]] : [],
    ),
    [
      [1, 'good', 'passed'],
      [1, 'bad', 'failed'],
    ],
  );
});
