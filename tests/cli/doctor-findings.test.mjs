// Each kind of finding names the user's own line, however the program is written.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { doctor, testFindings } from '../doctor/harness.mjs';
import { root, scratch } from './harness.mjs';

/** The script is let finish, so a time-out may be this short. */
const AT_ONCE = '--timeout=0.01';

for (const [kind, code, flags] of [
  ['alive', 'setInterval(', [AT_ONCE]],
  ['backlog', 'out.write(', []],
  ['blocked', 'pbkdf2Sync(', ['--blocked=20']],
  ['pool', 'crypto.pbkdf2(', ['--blocked=20']],
  ['starved', 'process.nextTick(', ['--timeout=1']],
  ['unread', 'finished(hash)', []],
  ['unsettled', 'await once(', []],
]) {
  test(`examples/doctor/${kind}.js`, () => {
    const file = path.join(root, `examples/doctor/${kind}.js`);
    const line =
      fs
        .readFileSync(file, 'utf8')
        .split('\n')
        .findIndex((text) => text.includes(code)) + 1;
    const found = doctor([...flags, file]).report.findings.find((finding) => finding.kind === kind);
    assert.deepEqual([found.file, found.line, found.stack[0].line], [file, line, line]);
    assert.ok(found.excerpt.includes(code) && found.advice);
  });
}

// ---- blocked ----

testFindings('a hot loop in a module, after an await', {
  'main.mjs': `import { budget } from 'burn';
    function crunch() {
      let sum = 0; for (let i = 0; i < 1e6; i++) sum += Math.sqrt(i); return sum; // <- blocked
    }
    await new Promise((resolve) => setTimeout(resolve, 1));
    for (const lasts = budget(300); lasts(); ) crunch();`,
});

testFindings(
  'synchronous calls are named one by one, worst first, with what waited',
  {
    'main.js': `const { execSync } = require('child_process');
      const heartbeat = setInterval(() => {}, 20);
      setTimeout(() => {
        execSync('sleep 0.2'); // <- blocked
        execSync('sleep 0.4'); // <- blocked
        clearInterval(heartbeat);
      }, 1);`,
  },
  {
    check([worst, next]) {
      assert.ok(worst.ms >= next.ms);
      assert.match(worst.message, /in execSync\(\)/);
      assert.deepEqual(
        worst.related.map(({ kind, line }) => [kind, line]),
        [['timer', 2]],
      );
    },
  },
);

testFindings(
  'repeats are one finding',
  {
    'main.js': `const nap = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200); // <- blocked
      for (const delay of [1, 2, 3]) setTimeout(nap, delay);`,
  },
  {
    check: (findings) =>
      assert.deepEqual(
        findings.map(({ count }) => count),
        [3],
      ),
  },
);

/** A line that takes its time by itself, with no call for a sample to be put on. */
const spinFor = (ms) => `for (const end = Date.now() + ${ms}; Date.now() < end; );`;

testFindings('nameless functions that stand close together are named one by one', {
  'main.ts': `const steps: (() => void)[] = [
      () => { ${spinFor(300)} }, // <- blocked
      () => { ${spinFor(300)} }, // <- blocked
    ];
    export default setTimeout(() => steps.forEach((step) => step()), 1);`,
});

test('a loop is one finding, however long its text', () => {
  const source = `setTimeout(() => {
    for (let round = 0; round < 2; round++) {
      ${spinFor(200)}${'\n'.repeat(40)}${spinFor(200)}
    }
  }, 1);`;
  const { findings } = doctor(['main.js'], { cwd: scratch({ 'main.js': source }) }).report;
  assert.equal(findings.length, 1);
});

testFindings(
  'a block deep inside a package is put on the call of it',
  {
    'main.js': `const descend = require('deep');
      setTimeout(() => {
        descend(100); // <- blocked
      }, 1);`,
    'node_modules/deep/index.js': `const { burn } = require('burn');
      module.exports = function descend(depth) { depth ? descend(depth - 1) : burn(300); };`,
  },
  { check: ([{ message }]) => assert.match(message, /the package/) },
);

testFindings("what a package does for the user is no part of a tool's setting itself up", {
  'node_modules/runner/cli.js': `setImmediate(require('../../spec'));`,
  'spec.js': `module.exports = async () => {
      await require('hash')(); // <- blocked
    };`,
  'node_modules/hash/index.js': `const { burn } = require('burn');
    module.exports = async () => { await null; burn(300); };`,
});

for (const [input, call] of [
  [`'a'.repeat(22) + '!'`, '/^(a+)+$/.test(input)'],
  ['Array(3e5).fill({ half: 0.5 })', 'JSON.stringify(input)'],
  ['new Float64Array(3e5).map(Math.random)', 'input.slice().sort()'],
]) {
  testFindings(`the built-in of ${call}`, {
    'main.js': `const { budget } = require('burn');
      function work(input) {
        return ${call}; // <- blocked
      }
      setTimeout(() => {
        for (const input = ${input}, lasts = budget(300); lasts(); ) work(input);
      }, 1);`,
  });
}

testFindings('a handler of a request, in a file with a BOM, CRLF and an odd name', {
  'a b/ü.js': `\uFEFFconst http = require('http');\r
    const server = http.createServer(async (request, response) => {\r
      await null;\r
      require('burn').burn(300); // <- blocked\r
      response.end();\r
    }).listen(0, '127.0.0.1', () => {\r
      http.get({ ...server.address(), host: '127.0.0.1', agent: false }, (reply) => reply.resume());\r
      server.once('request', () => server.close());\r
    });`,
});

for (const loop of ['for (;;) {}', 'while (true) {}', 'do {} while (true);']) {
  testFindings(
    loop,
    { 'main.js': `console.log('before');\n\n${loop} // <- blocked` },
    { flags: ['--timeout=0.5'], check: ([{ ongoing }]) => assert.equal(ongoing, true) },
  );
}

// ---- starved ----

for (const [queuer, next] of [
  ['process.nextTick', 'process.nextTick(again)'],
  ['queueMicrotask', 'queueMicrotask(again)'],
  ['then', 'Promise.resolve().then(again)'],
  ['await', '(async () => { await null; again(); })()'],
]) {
  testFindings(
    `a chain by ${queuer}`,
    {
      'main.js': `const lasts = require('burn').budget(400);
        setTimeout(() => {}, 1);
        function again() {
          if (lasts()) ${next}; // <- starved
        }
        again();`,
    },
    {
      check: ([{ subject, related }]) => assert.deepEqual([subject, related[0].line], [queuer, 2]),
    },
  );
}

testFindings("a package's chain is put on the call that began it", {
  'main.js': `const lasts = require('burn').budget(400);
    setTimeout(() => {
      require('retry')(lasts); // <- starved
    }, 1);`,
  'node_modules/retry/index.js': `module.exports = function retry(fails) {
      if (fails()) process.nextTick(retry, fails);
    };`,
});

// ---- alive ----

/** Reports from a turn in which all is set up, as Ctrl-C would. */
const INTERRUPT = `process.kill(process.pid, 'SIGINT')`;

testFindings(
  'handles of each kind, with their details, and none that is unreferenced',
  {
    'main.js': `require('net').createServer().listen(0, '127.0.0.1'); // <- alive
      require('child_process').spawn('sleep', ['100'], { stdio: 'ignore' }); // <- alive
      require('fs').watch('.'); // <- alive
      new MessageChannel().port1.on('message', () => {}); // <- alive
      new (require('worker_threads').Worker)('setInterval(() => {}, 1000)', { eval: true }); // <- alive
      require('timers/promises').setTimeout(100000); // <- alive
      require('net').createServer().listen(0, '127.0.0.1').unref();
      setInterval(() => {}, 1000).unref();
      process.on('SIGHUP', () => {});
      require('perf_hooks').monitorEventLoopDelay().enable();`,
  },
  {
    flags: [AT_ONCE],
    check(findings) {
      const messages = findings.map(({ message }) => message).join('\n');
      for (const detail of [/127\.0\.0\.1:\d+/, /sleep 100 \(pid \d+\)/, /100000 ms/])
        assert.match(messages, detail);
    },
  },
);

const SOON = `setImmediate(() => ${INTERRUPT})`;

for (const [title, repeats, source] of [
  [
    'a timer set by another on its line',
    false,
    `setTimeout(() => (setTimeout(() => {}, 1e5), ${SOON}), 1);`,
  ],
  [
    'a second call of sleep',
    false,
    `const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)); // <- alive
    sleep(1).then(() => (sleep(1e5), ${SOON}));`,
  ],
  [
    'a loop of sleeps',
    true,
    `const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)); // <- alive
    (async () => { for (const ms of [1, 1, 1e5]) { if (ms > 1) ${SOON}; await sleep(ms); } })();`,
  ],
  [
    'the sleep of a request that waited for that of another',
    false,
    `const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms)); // <- alive
    let last, open;
    const handle = async (ms) => {
      const before = last ?? new Promise((resolve) => (open = resolve)), own = Promise.withResolvers();
      last = own.promise;
      await before;
      if (ms > 1) ${SOON};
      await sleep(ms);
      own.resolve();
    };
    setImmediate(handle, 1);
    setImmediate(() => (handle(1e5), open()));`,
  ],
  ['an interval that has yet to beat', true, `setInterval(() => {}, 1e5); ${SOON};`],
  [
    'a timer that sets itself again',
    true,
    `(function poll(ms = 1e5) { setTimeout(poll, ms); if (ms > 1) ${SOON}; })(1);`,
  ],
]) {
  testFindings(
    `${title} ${repeats ? 'repeats' : 'does not repeat'}`,
    { 'main.js': source.includes('<-') ? source : `${source} // <- alive` },
    { check: ([{ message }]) => assert.equal(message.includes('repeating'), repeats, message) },
  );
}

testFindings('what lib/ makes a tick later, however many ticks have gone before', {
  'main.js': `const fs = require('fs'), net = require('net');
    require('child_process').execSync('mkfifo a b c');
    for (let i = 0; i < 5000; i++) process.nextTick(() => {});
    fs.createWriteStream('a'); // <- alive
    fs.createReadStream('b'); // <- alive
    fs.appendFile('c', 'text', () => {}); // <- alive
    const server = net.createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      let left = 2;
      const onConnect = () => --left || setImmediate(() => ${INTERRUPT});
      net.connect(port, '127.0.0.1', onConnect); // <- alive
      net.connect({ port, host: 'localhost', family: 4 }, onConnect); // <- alive
    });`,
});

testFindings('what a package makes after a tick, or after an await', {
  'main.mjs': `import pool from 'pool';
    pool.open(); // <- alive
    await pool.connect(); // <- alive
    ${INTERRUPT};`,
  'node_modules/pool/index.js': `exports.open = () => process.nextTick(setInterval, () => {}, 1e5);
    exports.connect = async () => {
      await null;
      await require('fs/promises').stat('.');
      setInterval(() => {}, 1e5);
    };`,
});

testFindings('what a package makes after an await is not put on the await of a bystander', {
  'main.mjs': `import pool from 'pool';
    await new Promise((resolve) => setTimeout(resolve, 1));
    pool.connect(); // <- alive
    await new Promise((resolve) => setTimeout(resolve, 1));
    ${INTERRUPT};`,
  'node_modules/pool/index.js': `exports.connect = async () => {
      await null;
      setInterval(() => {}, 1e5);
    };`,
});

// ---- unsettled ----

testFindings(
  'the innermost await, with those that wait for it',
  {
    'main.js': `async function job() {
        await new Promise((resolve) => setTimeout(resolve, 1));
        await new Promise(() => {}); // <- unsettled
      }
      (async () => { await job(); })();`,
  },
  {
    check: ([{ related }]) =>
      assert.deepEqual(
        related.map(({ line }) => line),
        [5],
      ),
  },
);

testFindings('awaits that have nothing to do with each other', {
  'main.js': `const settings = async () => { await null; };
    (async () => {
      await new Promise(() => settings()); // <- unsettled
    })();
    (async () => {
      await new Promise((resolve) => setTimeout(resolve, 1e5).unref()); // <- unsettled
    })();`,
});

testFindings('for await, at the top of a module', {
  'main.mjs': `import { PassThrough } from 'node:stream';
    for await (const chunk of new PassThrough()) console.log(chunk); // <- unsettled`,
});

// ---- backlog ----

/** Takes over half a second and many turns on any machine. */
const steadily = (setUp, add) => `${setUp}
  let turns = 0;
  setInterval(() => {
    for (let i = 0; i < 20; i++) ${add}; // <- backlog
    if (++turns === 200) process.exit();
  }, 4);`;

for (const [name, setUp, add] of [
  [
    'a Writable',
    `const out = new (require('stream').Writable)({ objectMode: true, write() {} });`,
    'out.write({})',
  ],
  [
    'a Readable',
    `const input = new (require('stream').Readable)({ objectMode: true, read() {} });`,
    'input.push({})',
  ],
  [
    'a web stream',
    'const writer = new WritableStream({ write: () => new Promise(() => {}) }).getWriter();',
    'writer.write(i)',
  ],
  [
    'a port',
    'const { port1, port2 } = (globalThis.kept = new MessageChannel());',
    'port1.postMessage(i)',
  ],
  [
    'an array',
    'const jobs = []; setInterval(() => console.log(jobs.shift()), 50);',
    'jobs.push(i)',
  ],
  [
    'an array that is read by a moving index',
    'const jobs = []; let next = 0; setInterval(() => console.log(jobs[next++]), 50);',
    'jobs.push(i)',
  ],
  [
    'an array that is swapped for an empty one, too seldom',
    'let lines = []; setInterval(() => { const batch = lines; lines = []; console.log(batch); }, 1e6);',
    'lines.push(i)',
  ],
  ['timers', '', 'setTimeout(() => {}, 1e6)'],
]) {
  testFindings(
    `a backlog in ${name}`,
    { 'main.js': steadily(setUp, add) },
    { check: ([{ growth }]) => assert.ok(growth.to > growth.from && growth.memoryTo > 0) },
  );
}

testFindings('a backlog in an array that another file works off, under another name', {
  'main.js': steadily(`const jobs = []; require('./worker')(jobs);`, 'jobs.push(i)'),
  'worker.js': 'module.exports = (list) => setInterval(() => console.log(list.shift()), 50);',
});

testFindings('a response that nobody reads', {
  'main.js': `const http = require('http');
    const server = http.createServer((request, response) => {
      for (let i = 0; i < 1000; i++) response.write('x'.repeat(65536)); // <- backlog
      process.exit();
    }).listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port }));`,
});

// ---- pool ----

testFindings(
  'opens that never end hold the pool',
  {
    'main.js': `const fs = require('fs');
      require('child_process').execSync('mkfifo fifo');
      for (let i = 0; i < 4; i++) fs.open('fifo', () => {}); // <- pool
      fs.stat('.', () => {});
      setTimeout(() => ${INTERRUPT}, 1000);`,
  },
  {
    check: ([{ related }]) =>
      assert.deepEqual(
        related.map(({ kind, line }) => [kind, line]),
        [['fs.stat', 4]],
      ),
  },
);

testFindings(
  'lines that share a hot helper each keep their own timers',
  {
    'main.js': `const { later } = require('later');
      for (let i = 0; i < 60000; i++) {
        if (i % 3) later(); // <- alive
        else later(); // <- alive
      }`,
    'node_modules/later/index.js':
      'const idle = () => {}; exports.later = () => setTimeout(idle, 1e6);',
  },
  {
    flags: [AT_ONCE, '--blocked=60000'],
    check: (found) =>
      assert.deepEqual(
        found.map(({ count }) => count),
        [40000, 20000],
      ),
  },
);

test('code that has been collected lends its place to no other', () => {
  const cwd = scratch({
    'main.js': `require('v8').setFlagsFromString('--expose-gc');
      const vm = require('vm'), gc = vm.runInNewContext('gc');
      globalThis.idle = () => {};
      for (let i = 0; i < 40; i++) {
        const filename = __dirname + '/' + i + '.js';
        process.once('go', vm.runInThisContext('() => void setTimeout(idle, 1e6)', { filename }));
        process.emit('go');
        gc();
      }`,
  });
  const { findings } = doctor([AT_ONCE, '--blocked=60000', 'main.js'], { cwd }).report;
  assert.deepEqual(
    findings.map(({ count }) => count),
    Array(40).fill(1),
  );
});

for (const call of ['fs.readFileSync', '(0, fs.readFileSync)']) {
  testFindings(
    `${call} is named, and not another call on its line`,
    {
      'main.js': `const fs = require('fs'), { budget } = require('burn');
        fs.writeFileSync('big', '');
        fs.truncateSync('big', 2e7);
        setTimeout(() => {
          for (const lasts = budget(300); lasts(); )
            fs.existsSync('big') && ${call}('big', 'latin1'); // <- blocked
        }, 1);`,
    },
    {
      check([{ message, advice }]) {
        assert.match(message, /in readFileSync\(\)/);
        assert.match(advice, /callback or a promise/);
      },
    },
  );
}
