// A report gives both sides of a race, names a pattern only where it is plain, and suits CI.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const HEAD = `const assert = require('assert'), fs = require('fs'), file = require('os').tmpdir() + '/n';
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

function explore(files, words, variables) {
  const cwd = scratch(typeof files === 'string' ? { 'main.js': `${HEAD}\n${files}` } : files);
  const env = { ...process.env, ...variables };
  return { cwd, ...rondo(['explore', ...words], { cwd, env }) };
}
const findingOf = (files) => JSON.parse(explore(files, ['--json', 'main.js']).stdout).findings[0];
const linesOf = ({ stack }) => stack.map(({ line }) => line);

const LOST_UPDATE = `fs.writeFileSync(file, '0');
async function add() {
  const count = await fs.promises.readFile(file, 'utf8');
  await fs.promises.writeFile(file, String(+count + 1));
}
Promise.all([add(), sleep(20).then(add)]).then(() => assert.equal(fs.readFileSync(file, 'utf8'), '2'));`;

const SAVE = `async function save() {
  await fs.promises.writeFile(file, 'saved');
}`;

const overTcp = (serve, send) => `const net = require('net');
const server = net.createServer((socket) => { server.close(); ${serve} }).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => { ${send} });
});`;

for (const [name, pattern, source] of [
  [
    'a chunk that is parsed',
    'read-as-message',
    overTcp(`socket.on('data', JSON.parse);`, `client.end('{"id":1}');`),
  ],
  [
    'chunks that are joined as text',
    'read-as-message',
    overTcp(
      `let text = ''; socket.on('data', (chunk) => (text += chunk)).on('end', () => assert.equal(text, 'ë'));`,
      `client.end('ë');`,
    ),
  ],
  [
    'a reader that waits for the whole, and counts its chunks',
    null,
    overTcp(
      `let count = 0; socket.on('data', () => count++).on('end', () => assert.equal(count, 1));`,
      `client.end('{"id":1}');`,
    ),
  ],
  [
    'a lost update in a variable',
    null,
    `let count = 0;
async function add() {
  const old = count;
  await fs.promises.stat('.');
  count = old + 1;
}
Promise.all([add(), sleep(20).then(add)]).then(() => assert.equal(count, 2));`,
  ],
  [
    'a lost update around a timer',
    null,
    `let count = 0;
async function add() {
  const old = count;
  await sleep(20);
  count = old + 1;
}
Promise.all([fs.promises.stat('.').then(add), sleep(40).then(add)]).then(() => assert.equal(count, 2));`,
  ],
  [
    'a test that fails after a sleep',
    'sleep',
    `require('node:test')('waits', async () => {
  let done;
  fs.stat('.', () => (done = true));
  await sleep(20);
  assert(done);
});`,
  ],
  [
    'a write and then destroy()',
    'write-as-sent',
    overTcp(
      `socket.resume().on('end', () => assert.equal(socket.bytesRead, 1e5));`,
      'client.write(Buffer.alloc(1e5)); client.destroy();',
    ),
  ],
  [
    'a late wake-up',
    'sleep',
    `let done;\nsetTimeout(() => setImmediate(() => (done = true)), 200);\nsetTimeout(() => assert(done), 220);`,
  ],
  ['a read and then a write', 'lost-update', LOST_UPDATE],
  [
    'a check and then an act',
    'check-then-act',
    `async function ensure() {
  if (!fs.existsSync(file)) await fs.promises.mkdir(file);
}
Promise.all([ensure(), sleep(20).then(ensure)]);`,
  ],
  [
    'a dropped promise',
    'unawaited-promise',
    `${SAVE}\nsave();\nsleep(20).then(() => fs.readFileSync(file));`,
  ],
  [
    'a dropped promise of fs',
    'unawaited-promise',
    `fs.promises.writeFile(file, '');\nsleep(20).then(() => fs.readFileSync(file));`,
  ],
  [
    'a promise that is an argument',
    'sleep',
    `${SAVE}\nPromise.all([\n  sleep(20).then(() => fs.readFileSync(file)),\n  save()\n]);`,
  ],
  [
    'a callback',
    'sleep',
    `fs.writeFile(file, '', () => {});\nsleep(20).then(() => fs.readFileSync(file));`,
  ],
  [
    'a time-out',
    'time-out',
    `const limit = setTimeout(assert.fail, 50);\nfs.stat('.', () => clearTimeout(limit));`,
  ],
  [
    'a sleep that begins after another operation than usual',
    'sleep',
    `let count = 0;
const look = () => fs.promises.stat('.').then(() => count++);
Promise.race([look(), look()]).then(() => sleep(20)).then(() => assert.equal(count, 2));`,
  ],
  [
    'two plain callbacks',
    null,
    `let first;\nfs.stat('.', () => (first = 1));\nfs.stat('.', () => assert(first));`,
  ],
]) {
  test(`the pattern of ${name} is ${pattern}`, () => {
    assert.equal(findingOf(source).sides[0].pattern, pattern);
  });
}

test('the end of an async function that was compiled to one line is no caller', () => {
  const parts = [
    `const fs = require('fs'); let done; setTimeout(() => done || process.exit(3), 20);`,
    `async function save() { await fs.promises.stat('.'); done = true;`,
    `};`,
    `save();`,
  ];
  // Each part begins the next line of the source. A column's step takes two digits here.
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const step = ({ length }) => `${digits[32 + ((2 * length) % 32)]}${digits[length >> 4]}ACA`;
  const mappings = ['AAAA', ...parts.slice(0, -1).map(step)].join();
  const [{ late }] = findingOf({
    'main.js': `${parts.join('')}\n//# sourceMappingURL=main.js.map`,
    'main.js.map': JSON.stringify({ version: 3, sources: ['main.ts'], names: [], mappings }),
    'main.ts': parts.join('\n'),
  }).sides;
  assert.deepEqual(linesOf(late), [2, 4]);
});

for (const [name, before] of [
  ['a synchronous call of the same callback', ''],
  [
    'a synchronous call, behind many others',
    `for (let i = 0; i < 70; i++) fs.stat('/dev/null', () => {});`,
  ],
  [
    'a synchronous call, behind requests of several steps',
    `for (const i of 'abcd') fs.mkdir(file + i + '/x', { recursive: true }, () => {}), fs.readFile('main.js', () => {});`,
  ],
]) {
  test(`a request may start before ${name}`, () => {
    const source = `fs.writeFileSync(file, '');\n${before}\nfs.unlink(file, () => {});\nfs.readFileSync(file);`;
    const { cwd, stdout } = explore(source, ['--json', 'main.js']);
    const [{ late, early }] = JSON.parse(stdout).findings[0].sides;
    assert.deepEqual([early.operation, late.operation], ['fs.unlink', 'fs.readFileSync']);
    assert.match(rondo(['replay', 'main.schedule'], { cwd }).stderr, /ENOENT/);
  });
}

test('a synchronous call may see a request half done, or done', () => {
  for (const seen of ['', 'new']) {
    const source = `fs.writeFileSync(file, 'old');\nfs.writeFile(file, 'new', () => {});
assert.notEqual(fs.readFileSync(file, 'utf8'), '${seen}');`;
    assert.equal(explore(source, ['main.js']).status, 1);
  }
});

test('a recursive mkdir conflicts with what is in a parent that it makes', () => {
  const source = `${"fs.stat('/dev/null', () => {});\n".repeat(20)}
fs.mkdir(file + '/a/b', { recursive: true }, () => {});
sleep(20).then(() => fs.writeFileSync(file + '/x', ''));`;
  assert.equal(explore(source, ['--runs=6', 'main.js']).status, 1);
});

test('a busy-wait for a request ends', () => {
  const source = `fs.mkdir(file, () => {});\nwhile (!fs.existsSync(file));`;
  assert.equal(explore(source, ['--runs=2', 'main.js']).status, 0);
});

test('the report counts every start of the program', () => {
  const { cwd, stdout } = explore(`fs.appendFileSync('starts', '.');\n${LOST_UPDATE}`, ['main.js']);
  const { size } = fs.statSync(path.join(cwd, 'starts'));
  assert.match(stdout, new RegExp(`started ${size} times in all`));
});

test('existsSync has its own name', () => {
  const source = `fs.writeFile(file, '', () => {});\nsleep(20).then(() => assert(fs.existsSync(file)));`;
  assert.equal(findingOf(source).sides[0].early.operation, 'fs.existsSync');
});

test('a worker that is paused at an Atomics operation is the late side', () => {
  const cwd = path.join(root, 'tests/races');
  const words = ['explore', '--json', '-o', path.join(scratch(), 'out'), 'workers.racy.js'];
  const [{ late }] = JSON.parse(rondo(words, { cwd }).stdout).findings[0].sides;
  assert.match(late.operation, /^Atomics.store in the 1st worker$/);
  assert.match(late.stack[0].source, /Atomics.store/);
});

test('the second side is what uses the file, with the chain back to where they parted', () => {
  const [{ late, early, parting }] = findingOf(`fs.stat('.', () => {
  fs.writeFile(file, '', () => {});
  setTimeout(() => fs.stat('.', () => fs.readFileSync(file)), 20);
});`).sides;
  assert.deepEqual(late.stack, [
    { file: 'main.js', line: 4, source: `fs.writeFile(file, '', () => {});` },
  ]);
  assert.deepEqual([late.touches, late.access, late.after], ['$TMPDIR/n', 'write', []]);
  assert.deepEqual([early.operation, early.touches], ['fs.readFileSync', '$TMPDIR/n']);
  assert.deepEqual(
    early.after.map(({ operation }) => operation),
    ['fs.stat', 'the 20 ms timer'],
  );
  assert.deepEqual([parting.operation, linesOf(parting)], ['fs.stat', [3]]);
});

test('two sides at one line of the caller differ by their lines in the package', () => {
  const { stdout, cwd } = explore(
    {
      'node_modules/both/index.js': `const fs = require('fs');
module.exports = (file) => {
  fs.mkdir(file, () => {});
  fs.stat('.', () => fs.writeFile(file + '/in', '', (error) => { if (error) throw error; }));
};`,
      'src/main.js': `require('both')(require('os').tmpdir() + '/secret-name');`,
    },
    ['src/main.js'],
  );
  assert.match(
    stdout,
    /Late: fs.mkdir, which writes \$TMPDIR\/secret-name\n +in +node_modules\/both\/index.js:3 +fs.mkdir.*\n +at +src\/main.js:1 +require/,
  );
  assert.match(stdout, /Ahead of it: fs.writeFile, .*\n +in +node_modules\/both\/index.js:4 /);
  assert.doesNotMatch(fs.readFileSync(path.join(cwd, 'main.schedule'), 'utf8'), /secret-name/);
});

test('the error of a script is whole, with no colours and no frames of the runtime', () => {
  const { stdout } = explore(
    `const limit = setTimeout(() => assert.fail('\\x1b[31mfirst\\x1b[0m' + '\\nmore'.repeat(50)), 50);
fs.stat('.', () => clearTimeout(limit));`,
    ['main.js'],
  );
  assert.match(stdout, /: first\n( {2}│ more\n){50} {2}│ +at .*main.js:3/);
  assert.doesNotMatch(stdout, /node:|generatedMessage/);
});

const SUITE = {
  'a,b.test.js': `const { test } = require('node:test'), fs = require('fs');
test('<a> & "b"\\x01 100%', (_, done) => {
  const limit = setTimeout(() => done(new Error('x'.repeat(5000) + ']]>\\nend')), 50);
  fs.stat('.', () => limit._destroyed || (clearTimeout(limit), done()));
});
test('steady', () => {});
test('left out', { skip: true }, () => {});`,
};

test('a suite says in how many runs its race was found, though the search went on', () => {
  const steady = `test('busy', () => Promise.all([1, 2, 3].map(() => fs.promises.stat('.'))));`;
  const { stdout } = explore({ 'a.test.js': SUITE['a,b.test.js'] + steady }, [
    '--runs=12',
    'a.test.js',
  ]);
  assert.match(stdout, /^Found a race in 2 runs[^]*other tests in 12 runs/);
});

test('JUnit has a case for each test, and the whole message of a flaky one', () => {
  const { stdout, status } = explore(SUITE, ['--reporter=junit', '--test', 'a,b.test.js'], {
    GITHUB_ACTIONS: 'true',
  });
  assert.equal(status, 1);
  assert.match(stdout, /^<\?xml [^]*<\/testsuites>\n$/);
  assert.match(stdout, /tests="3" failures="1" errors="0" skipped="1"/);
  assert.match(
    stdout,
    /<testcase name="&lt;a&gt; &amp; &quot;b&quot;\ufffd 100%" classname="a,b.test.js">\n +<failure type="race"[^<]*x{5000}]]&gt;\n +│ end\n[^<]*rondo replay /,
  );
  assert.match(stdout, /<testcase name="steady" classname="a,b.test.js"\/>/);
});

test('JUnit passes a script only if the search did', () => {
  assert.match(explore('', ['--reporter=junit', 'main.js']).stdout, /tests="1" failures="0"/);
  assert.match(
    explore('throw 1', ['--reporter=junit', 'main.js']).stdout,
    /<failure type="fails-by-default"/,
  );
});

test('under GitHub Actions, an annotation follows the text', () => {
  const { stdout } = explore(SUITE, ['--test', 'a,b.test.js'], {
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: '.',
  });
  assert.match(stdout, /^Found a race/);
  assert.match(
    stdout,
    /\n::error file=a%2Cb.test.js,line=4,title=Race in a%2Cb[^:]* 100%25::.*%0A.*rondo replay.*\n$/,
  );
});

test('a reporter is one that exists, and only one', () => {
  assert.match(
    explore('', ['--reporter=tap', 'main.js']).stderr,
    /'tap' is not text, json, junit or github/,
  );
  assert.equal(explore('', ['--reporter=junit', '--json', 'main.js']).status, 2);
});
