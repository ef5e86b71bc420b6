// The server of `rondo play`: what it runs, saves and refuses, and that it leaves nothing behind.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { rondo, scratch } from './harness.mjs';
import { runOf, startPlayground } from './play-server.mjs';

const MIB = 1 << 20;

async function until(isSo) {
  for (const end = Date.now() + 60_000; !isSo(); await sleep(20))
    assert.ok(Date.now() < end, `never: ${isSo}`);
}

const isRunning = (pid) => fs.existsSync(`/proc/${pid}`);
const refusalOf = ({ status, body }) => `${status} ${body.refused}`;

test('runs and their outcomes', async (t) => {
  const { run, ask, temporary } = await startPlayground(t);

  await t.test('output, status and a page', async () => {
    const { page, ...rest } = await run(
      `console.log('é'); console.error('b'); process.exit(124); // </script>`,
    );
    const outcome = { kind: 'finished', status: 124 };
    assert.deepEqual(rest, { outcome, output: 'é\n', errors: 'b\n', report: '' });
    assert.match((await ask(page)).body, /data-label="main.js">\{"format":"rondo-trace"/);
  });

  await t.test('a module, TypeScript and virtual time', async () => {
    const waits = 'await new Promise((wake) => setTimeout(wake, 1e7)); console.log(typeof require)';
    assert.equal((await run(waits, { syntax: 'module', virtualTime: true })).output, 'undefined\n');
    assert.equal((await run('console.log(1 as number)', { syntax: 'typescript' })).output, '1\n');
  });

  await t.test('a syntax error has its place', async () => {
    const kinds = [{}, { syntax: 'module' }, { syntax: 'typescript' }, { loop: 'browser' }];
    for (const kind of [...kinds, { tool: 'compare' }, { tool: 'explore' }]) {
      const { outcome, page } = await run(`console.log(1);\n\tf('日本', ;`, kind);
      const { message, ...place } = outcome;
      assert.deepEqual(place, { kind: 'syntax-error', line: 2, column: 10 }, JSON.stringify(kind));
      assert.match(message, /^SyntaxError: \w/);
      assert.equal(page, null);
    }
  });

  await t.test('a page goes on after one', async () => {
    const code = '<script>\n  f(;</script>\n<script>console.log(1)</script>';
    const { outcome, output } = await run(code, { syntax: 'html' });
    assert.deepEqual([outcome.kind, outcome.line, output], ['syntax-error', 2, '1\n']);
  });

  await t.test('an error at run time is none', async () => {
    const { outcome } = await run(`\nsetTimeout(() => {\nthrow new SyntaxError('late') })`);
    assert.deepEqual(outcome, { kind: 'threw', message: 'SyntaxError: late', line: 3 });
    const killed = await run(`process.kill(process.pid, 'SIGKILL')`);
    assert.deepEqual(killed.outcome, {
      kind: 'failed',
      message: 'the program was killed (SIGKILL)',
    });
  });

  await t.test('output has a limit', async () => {
    const { outcome, output } = await run(`for (;;) console.log('x'.repeat(999))`);
    assert.deepEqual([outcome.kind, output.length], ['too-much-output', MIB]);
  });

  await t.test('compare and explore', async () => {
    const compared = await run('console.log(1)', { tool: 'compare' });
    assert.deepEqual(compared.outcome, { kind: 'compared', same: true });
    assert.match((await ask(compared.page)).body, /data-label="node10"/);
    const failing = await run('throw 1', { tool: 'explore' });
    assert.deepEqual(failing.outcome, { kind: 'explored', verdict: 'fails-by-default' });
  });

  await t.test('old pages and all folders go', async () => {
    assert.equal(refusalOf(await ask('pages/1')), '404 not-found');
    assert.deepEqual(fs.readdirSync(temporary), []);
  });
});

test('an endless program is stopped and explained', async (t) => {
  const { run, ask } = await startPlayground(t, ['--timeout=3']);
  const programs = {
    loop: 'let a;\nwhile (true);',
    microtasks: 'let a;\n(async () => { for (;;) await a; })();',
    ticks: 'let a;\n(function again() { process.nextTick(again); })();',
    alive: 'let a;\nsetInterval(() => {}, 100);\nsetInterval(() => {}, 100).unref();',
  };
  const explain = async ([cause, code]) => {
    const { outcome, page, errors } = await run(code);
    const { isTraceCut, ...explained } = outcome;
    assert.deepEqual([explained, errors], [{ kind: 'endless', cause, line: 2 }, '']);
    assert.equal(isTraceCut, (await ask(page)).body.includes('"e":"cut","why":"limit"'));
    assert.ok(page);
  };
  await Promise.all(Object.entries(programs).map(explain));
});

test('refusals', async (t) => {
  const cwd = scratch({ 'secret.txt': 'secret' });
  const { ask, url, port } = await startPlayground(t, [], { cwd });
  const marker = path.join(cwd, 'ran');
  const marks = runOf(`require('fs').writeFileSync(${JSON.stringify(marker)}, '')`);
  const token = new URL(url).pathname.slice(1, -1);

  await t.test('it listens on loopback alone', () => {
    const hex = Number(port).toString(16).toUpperCase().padStart(4, '0');
    const listening = fs.readFileSync('/proc/net/tcp', 'utf8');
    assert.match(listening, new RegExp(`: 0100007F:${hex} 0+:0000 0A `));
  });

  await t.test('without the token', async () => {
    assert.match(token, /^[0-9a-f]{48}$/);
    for (const wrong of [
      '',
      '/',
      `/${token.slice(0, -1)}`,
      `/${token.slice(0, -1)}x`,
      `/${token}0`,
    ])
      for (const [name, body] of [[''], ['session'], ['pages/1'], ['run', marks]])
        assert.equal(refusalOf(await ask(`${wrong}/${name}`, body)), '403 forbidden');
  });

  await t.test('with another Host or Origin', async () => {
    for (const host of [`example.test:${port}`, '127.0.0.1', `localhost.example.test:${port}`])
      assert.equal(
        refusalOf(await ask('session', undefined, { headers: { host } })),
        '403 forbidden',
      );
    for (const origin of [undefined, 'null', 'http://example.test', 'http://127.0.0.1:1'])
      assert.equal(refusalOf(await ask('run', marks, { headers: { origin } })), '403 forbidden');
    const foreign = { headers: { origin: 'http://example.test' } };
    assert.equal(refusalOf(await ask('session', undefined, foreign)), '403 forbidden');
    const byName = { headers: { host: `localhost:${port}` } };
    assert.equal((await ask('session', undefined, byName)).status, 200);
  });

  await t.test('any file', async () => {
    for (const name of ['secret.txt', '../secret.txt', 'pages/../secret.txt', '%2e%2e/', 'run'])
      assert.equal(refusalOf(await ask(name)), '404 not-found');
    const saving = { code: '', version: 'gone', path: marker };
    assert.equal(refusalOf(await ask('save', saving)), '400 bad-request');
  });

  await t.test('a malformed request', async () => {
    const changes = [
      ...[{ code: 1 }, { tool: 'doctor' }, { loop: '--help' }, { syntax: 'constructor' }],
      ...[{ virtualTime: 'yes' }, { asFile: true }, { clicks: ['a'] }],
      ...[{ clicks: 'a' }, { clicks: ['\0'] }, { tool: 'compare' }].map((change) => ({
        syntax: 'html',
        ...change,
      })),
    ];
    for (const body of ['{', 'null', ...changes.map((change) => ({ ...marks, ...change }))])
      assert.equal(refusalOf(await ask('run', body)), '400 bad-request', JSON.stringify(body));
    for (const headers of [{ 'content-type': 'text/plain' }, { 'transfer-encoding': 'chunked' }])
      assert.equal(refusalOf(await ask('run', marks, { headers })), '400 bad-request');
  });

  await t.test('too much code', async () => {
    assert.equal(refusalOf(await ask('run', runOf(' '.repeat(MIB + 1)))), '413 too-large');
    const headers = { 'content-length': 8 * MIB };
    assert.equal(refusalOf(await ask('run', '{', { headers })), '413 too-large');
  });

  await t.test('none of those ran, and the page may run only its own script', async () => {
    assert.ok(!fs.existsSync(marker));
    const { body: reply } = await ask('run', marks);
    assert.ok(fs.existsSync(marker));
    for (const name of ['', reply.page]) {
      const { headers, body } = await ask(name);
      const hash = createHash('sha256').update(/<script>(.*?)<\/script>/s.exec(body)[1]);
      const policy = headers['content-security-policy'].split('; ');
      assert.ok(policy.includes(`script-src 'sha256-${hash.digest('base64')}'`));
      assert.ok(policy.includes("default-src 'none'"));
      assert.ok(policy.includes(`frame-ancestors '${name ? 'self' : 'none'}'`));
    }
  });

  await t.test('a bad command line', () => {
    fs.writeFileSync(path.join(cwd, 'latin.js'), Buffer.of(0xe9));
    fs.writeFileSync(path.join(cwd, 'big.js'), ' '.repeat(MIB + 1));
    for (const [line, message] of Object.entries({
      [`--port=${port}`]: /EADDRINUSE/,
      '--port=65536': /from 0 to 65535/,
      '--loop=node10': /takes no --loop/,
      'a.js --no-open': /options come before/,
      'missing.js': /no such file.*missing\.js/,
      '.': /is not a file/,
      'latin.js': /not saved as UTF-8/,
      'big.js': /is over/,
    })) {
      const { status, stderr } = rondo(['play', '--no-open', ...line.split(' ')], { cwd });
      assert.match(stderr, message);
      assert.equal(status, 2);
    }
  });
});

test('a FILE', async (t) => {
  const before = '\ufeffconsole.log(1);\r\n// lone\n// last';
  const cwd = scratch({
    'my app/package.json': '{"type":"module"}',
    'my app/a.js': before,
    'my app/b.js': 'export default 42;',
  });
  const file = path.join(cwd, 'my app/a.js');
  fs.chmodSync(file, 0o750);
  fs.symlinkSync(file, path.join(cwd, 'link.js'));
  const { ask, run } = await startPlayground(t, ['link.js'], { cwd });
  const opened = (await ask('session')).body.file;
  assert.deepEqual([opened.code, opened.syntax], ['console.log(1);\n// lone\n// last', 'module']);
  const asFile = { asFile: true, syntax: 'module' };

  await t.test('its draft runs in its place', async () => {
    const draft = `import b from './b.js'; console.log(b, import.meta.filename);`;
    assert.equal((await run(draft, asFile)).output, `42 ${file}\n`);
    assert.equal((await run('\n\n(', asFile)).outcome.line, 3);
    const other = runOf('', { asFile: true, syntax: 'html' });
    assert.equal(refusalOf(await ask('run', other)), '400 bad-request');
  });

  await t.test('explore quotes the draft, and plays the race', async () => {
    const draft = `import fs from 'fs'; let isDone;
      fs.stat('.', () => { isDone = true; });
      setTimeout(() => { if (!isDone) throw new Error('early'); }, 20);`;
    const { outcome, report, page } = await run(draft, { ...asFile, tool: 'explore' });
    assert.equal(outcome.verdict, 'race');
    assert.match(report, /isDone = true/);
    assert.doesNotMatch(report, /rondo replay/);
    assert.match((await ask(page)).body, /"e":"departure"/);
    assert.equal(fs.readFileSync(file, 'utf8'), before);
  });

  await t.test('Save keeps its mode, mark, line ends and link', async () => {
    const code = `// new\n${opened.code}`;
    const { body } = await ask('save', { code, version: opened.version });
    assert.equal(fs.readFileSync(file, 'utf8'), before.replace('con', '// new\r\ncon'));
    assert.equal(fs.statSync(file).mode & 0o777, 0o750);
    assert.equal(fs.readlinkSync(path.join(cwd, 'link.js')), file);
    assert.deepEqual(fs.readdirSync(path.dirname(file)), ['a.js', 'b.js', 'package.json']);
    assert.equal(body.version, (await ask('session')).body.file.version);
  });

  await t.test('Save does not replace what another has written', async () => {
    const { version } = (await ask('session')).body.file;
    fs.writeFileSync(file, 'theirs');
    assert.equal(refusalOf(await ask('save', { code: 'mine', version })), '409 changed-on-disk');
    assert.equal(fs.readFileSync(file, 'utf8'), 'theirs');
  });
});

test("a page's draft loads the scripts beside its FILE, and is clicked", async (t) => {
  const cwd = scratch({ 'a.html': 'old', 'a.js': `const say = () => console.log('clicked');` });
  const { run } = await startPlayground(t, ['a.html'], { cwd });
  const draft = '<script src="a.js"></script><button onclick="say()"></button>';
  const asFile = { asFile: true, syntax: 'html' };
  assert.equal((await run(draft, { ...asFile, clicks: ['button'] })).output, 'clicked\n');
});

test('runs are limited in number, and nothing outlives one', async (t) => {
  const { ask, child, exited, temporary } = await startPlayground(t);
  const folder = scratch();
  const stays = (name) =>
    runOf(`const { pid } = require('child_process').spawn('sleep', ['100'], { detached: true });
      require('fs').symlinkSync(pid + ' ' + process.pid, ${JSON.stringify(`${folder}/${name}`)});`);
  const pidsOf = (name) => fs.readlinkSync(`${folder}/${name}`).split(' ');
  const first = new AbortController();
  for (const name of ['a', 'b', 'c', 'd'])
    ask('run', stays(name), name === 'a' ? { signal: first.signal } : {}).catch(() => {});
  await until(() => fs.readdirSync(folder).length === 4);
  assert.equal(refusalOf(await ask('run', runOf(''))), '429 busy');

  first.abort();
  await until(() => !pidsOf('a').some(isRunning));
  const others = ['b', 'c', 'd'].flatMap(pidsOf);
  assert.ok(others.every(isRunning));
  child.kill('SIGINT');
  assert.deepEqual(await exited, [0, null]);
  assert.deepEqual([others.filter(isRunning), fs.readdirSync(temporary)], [[], []]);
});

test('the browser is given a private file, and not the token', async (t) => {
  const bin = scratch({ 'xdg-open': '#!/bin/sh\nln -s "$1" "$0.opened"' });
  fs.chmodSync(`${bin}/xdg-open`, 0o755);
  const env = { DISPLAY: ':99', PATH: `${bin}:${process.env.PATH}` };
  const { url, child, exited, temporary } = await startPlayground(t, [], { env });
  await until(() => fs.existsSync(`${bin}/xdg-open.opened`));
  const door = fs.readlinkSync(`${bin}/xdg-open.opened`);
  assert.ok(fs.readFileSync(door, 'utf8').includes(`url=${url}"`));
  assert.equal(fs.statSync(path.dirname(door)).mode & 0o077, 0);
  child.kill('SIGINT');
  await exited;
  assert.deepEqual(fs.readdirSync(temporary), []);
});
