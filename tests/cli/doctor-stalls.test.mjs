// A loop that is still held when the report is made, and what the doctor then says.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { doctor, placesOf, testFindings, withDoctor } from '../doctor/harness.mjs';
import { scratch } from './harness.mjs';

/** Ends the program once the doctor has raised the alarm, which must name the same line. */
function testHeld(title, files, place, check) {
  test(title, () => {
    const cwd = scratch(files);
    const args = ['--json', '-o', 'report.json', Object.keys(files)[0]];
    const file = path.join(cwd, 'report.json');
    const written = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');
    const lastReport = () => JSON.parse(written().trimEnd().split('\n').at(-1));
    return withDoctor(args, { cwd }, async ({ child, end }) => {
      while (!written().endsWith('\n') && child.exitCode === null && !child.killed) await sleep(20);
      assert.deepEqual(placesOf(lastReport().findings, cwd), [place]);
      await end('SIGINT');
      const report = lastReport();
      assert.equal(report.ending, 'signal');
      assert.deepEqual(placesOf(report.findings, cwd), [place]);
      check?.(report.findings[0], report);
    });
  });
}

testHeld(
  'a regular expression that has not returned',
  {
    'main.js': `function tidy(text) {
      const copy = text.slice(0);
      return copy.replace(/\\s+$/g, '');
    }
    process.on('SIGCHLD', () => process.exit(9));
    setTimeout(() => console.log(tidy(' '.repeat(4_000_000) + 'x')), 1);`,
  },
  'blocked main.js:3',
  ({ message, advice }) => {
    assert.match(message, /tidy\(\) blocked the loop in replace\(\).*still running/);
    assert.match(advice, /regular expression/);
  },
);

testHeld(
  'one with nested repeats in a package, called by a script that starves a timer',
  {
    'main.ts': `const { isWord } = require('words');
    setTimeout(() => {}, 1);
    const text: string = 'a'.repeat(60) + '!';
    isWord(text);`,
    'node_modules/words/index.js':
      'const isWord = (text) => /^(a+)+$/.test(text); exports.isWord = isWord;',
  },
  'blocked main.ts:4',
  ({ message, related }, { summary }) => {
    assert.match(message, /isWord\(\) of the package words/);
    assert.deepEqual(
      related.map(({ kind, line }) => `${kind} ${line}`),
      ['timer 2'],
    );
    assert.equal(summary.utilization, 1);
  },
);

testHeld(
  'a sort that has not returned',
  {
    'main.js': `const start = 'x'.repeat(200_000);
    const texts = Array.from({ length: 7 }, (_, i) => start + i);
    const many = Array.from({ length: 300_000 }, (_, i) => texts[(i * 5) % 7]);
    many.sort();
    console.log(many.length);`,
  },
  'blocked main.js:4',
);

testHeld(
  'a stall whose stack cannot be read is not blamed on the last line seen',
  {
    // With no room for a queued signal, no copy of the thread can be made.
    'main.js': `require('child_process').exec('prlimit --sigpending=0 --pid ' + process.pid, () => start());
    const text = ' '.repeat(4_000_000) + 'x', stall = text.replace.bind(text, /\\s+$/g, '');
    const start = () => setTimeout(stall, 1);`,
  },
  'blocked main.js:3',
  ({ message, lastSeen }) => {
    assert.match(message, /^Code whose line could not be read .* last one seen before the stall/);
    assert.equal(lastSeen, true);
  },
);

for (const again of ['Promise.reject(error)', "throw new Error('again')"]) {
  testHeld(
    `a listener of unhandledRejection that does ${again}`,
    {
      'main.js': `process.on('unhandledRejection', async (error) => {
        JSON.stringify(Array(2000).fill(error.message));
        ${again};
      });
      setTimeout(() => {}, 50);
      Promise.reject(new Error('first'));`,
    },
    'starved main.js:3',
    ({ subject }) => assert.equal(subject, 'unhandledRejection'),
  );
}

testFindings('a listener of unhandledRejection that catches its own is healthy', {
  'main.js': `process.on('unhandledRejection', (error) => Promise.reject(error).catch(() => {}));
    for (let i = 0; i < 100; i++) Promise.reject(new Error('first'));`,
});

for (const [kind, step] of [
  ['blocked', ''],
  ['starved', 'await null'],
]) {
  test(`the code in the advice for ${kind} mends the program, and runs in Node`, () => {
    const program = (between) => `
      const usedMs = () => (process.threadCpuUsage ?? process.cpuUsage)().user / 1000;
      setTimeout(async () => {
        let turns = 0;
        const beat = setInterval(() => turns++, 1);
        for (const end = usedMs() + 400; usedMs() < end; ) {
          for (let i = 0; i < 100_000; i++) Math.sqrt(i);
          ${between};
        }
        clearInterval(beat);
        console.log(turns > 0);
      });`;
    const examine = (cwd) => doctor(['main.js'], { cwd }).report.findings;
    const [found] = examine(scratch({ 'main.js': program(step) }));
    assert.equal(found.kind, kind);
    const cwd = scratch({ 'main.js': program(/`(.*?)`/.exec(found.advice)[1]) });
    assert.deepEqual(examine(cwd), []);
    assert.equal(execFileSync(process.execPath, ['main.js'], { cwd, encoding: 'utf8' }), 'true\n');
  });
}

test('a report during a block does not cut the loop delay, and time with no processor is told', () => {
  const cwd = scratch({
    'main.js': `setTimeout(() => {
      console.log('begun');
      while (!require('fs').existsSync('go') || process.threadCpuUsage().user < 400_000);
    }, 1);`,
  });
  return withDoctor(['--json', 'main.js'], { cwd }, async ({ child, until, end }) => {
    await until('stdout', /begun/);
    child.kill('SIGSTOP');
    await sleep(300);
    child.kill('SIGCONT');
    child.kill('SIGUSR2');
    await until('stderr', /"running"/);
    await sleep(50);
    fs.writeFileSync(path.join(cwd, 'go'), '');
    const { findings, summary } = JSON.parse((await end()).stderr.trimEnd().split('\n').at(-1));
    const [{ callback, uncountedMs }] = findings;
    assert.ok(uncountedMs >= 250, `${uncountedMs}`);
    assert.ok(summary.delay.max >= callback.ms + uncountedMs - 1, JSON.stringify(summary));
  });
});

for (const prelude of ['', "process.on('SIGCONT', () => console.log('heard'));"]) {
  test(`time spent stopped is not blamed on the call that was running ${prelude}`, () => {
    const cwd = scratch({
      'main.js': `${prelude}
      setTimeout(() => {
        require('fs').readFileSync('pipe');
        const used = process.threadCpuUsage().user;
        while (process.threadCpuUsage().user - used < 150_000);
        setImmediate(() => setImmediate(() => {}));
      }, 1);`,
    });
    execFileSync('mkfifo', ['pipe'], { cwd });
    return withDoctor(['--json', 'main.js'], { cwd }, async ({ child, until, end }) => {
      const pipe = await fs.promises.open(path.join(cwd, 'pipe'), 'w');
      // A report shows that the doctor has had a turn since the program began to listen.
      child.kill('SIGUSR2');
      await until('stderr', /"running"/);
      child.kill('SIGSTOP');
      await sleep(300);
      child.kill('SIGCONT');
      await pipe.close();
      const { stdout, stderr } = await end();
      const [{ uncountedMs }] = JSON.parse(stderr.trimEnd().split('\n').at(-1)).findings;
      assert.ok(uncountedMs >= 250, stderr);
      assert.equal(stdout, prelude ? 'heard\n' : '');
    });
  });
}
