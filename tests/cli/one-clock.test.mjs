// In virtual time, files, contexts and synchronous calls are on the program's clock.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { makeCertificates } from './certificates.mjs';
import { rondo, scratch } from './harness.mjs';

const HOUR = 3_600_000;

/** `body` is that of an async function, which fails by its assertions. */
const program = (body) => `
  const assert = require('assert'), fs = require('fs'), cp = require('child_process');
  const HOUR = ${HOUR}, sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const age = (name, time = 'mtimeMs') => Date.now() - fs.lstatSync(name)[time];
  const hours = (ms) => Math.round(ms / HOUR) + 0;
  (async () => { ${body}; console.log('end'); })();`;

function check(body, cwd = scratch()) {
  fs.writeFileSync(path.join(cwd, 'main.js'), program(body));
  const { stdout, stderr } = rondo(['--virtual-time', 'main.js'], { cwd });
  assert.deepEqual([stderr, stdout], ['', 'end\n']);
  return cwd;
}

test('every form of stat gives the date of the write', () => {
  check(`
    await sleep(HOUR);
    const then = Date.now();
    fs.writeFileSync('a', 'x');
    await sleep(HOUR);
    const handle = await fs.promises.open('a');
    const all = [fs.statSync('a'), fs.lstatSync('a'), fs.fstatSync(handle.fd), await handle.stat(),
      await fs.promises.stat('a'), await new Promise((done) => fs.stat('a', (_, stats) => done(stats))),
      fs.statSync('a', { bigint: true })];
    for (const stats of all)
      for (const time of ['atime', 'mtime', 'ctime', 'birthtime'])
        assert.deepEqual([+stats[time], Number(stats[time + 'Ms'])], [then, then]);
    await handle.close();`);
});

test('each kind of change dates its file and its folder, and no other', () => {
  check(`
    fs.mkdirSync('d'); fs.writeFileSync('d/a', 'x');
    const fd = fs.openSync('d/a', 'r+');
    for (const [change, expected] of [
      [() => fs.appendFileSync('d/a', 'y'), [0, 0, 1]],
      [() => fs.promises.writeFile('d/a', 'y'), [0, 0, 1]],
      [() => fs.writeSync(fd, 'z'), [0, 0, 1]],
      [() => fs.truncateSync('d/a'), [0, 0, 1]],
      [() => fs.closeSync(fs.openSync('d/a', 'w')), [0, 0, 1]],
      [() => fs.copyFileSync('main.js', 'd/a'), [0, 0, 1]],
      [() => fs.chmodSync('d/a', 0o600), [1, 0, 1]],
      [() => fs.readFileSync('d/a'), [1, 1, 1]],
      [() => fs.linkSync('d/a', 'd/b'), [1, 0, 0]],
      [() => fs.symlinkSync('a', 'd/c'), [1, 1, 0]],
      [() => fs.renameSync('d/c', 'c'), [1, 1, 0]],
      [() => fs.unlinkSync('c'), [1, 1, 1]],
      [() => fs.mkdtempSync('d/t'), [1, 1, 0]],
      [() => cp.execSync('echo >> d/a'), [0, 0, 1]],
      [() => new Promise((done) => cp.exec('echo >> d/a', done)), [0, 0, 1]],
    ]) {
      for (const name of ['d', 'd/a']) fs.utimesSync(name, new Date(), new Date());
      await sleep(HOUR);
      await change();
      await sleep(HOUR);
      const ages = [age('d/a'), age('d/a', 'ctimeMs'), age('d')].map((ms) => hours(ms) - 1);
      assert.deepEqual(ages, expected, change + ': ' + ages);
    }`);
});

test('two writes in one millisecond can be told apart, and watchFile sees only real changes', () => {
  check(`
    fs.writeFileSync('a', '1');
    const first = fs.statSync('a').mtimeMs;
    fs.writeFileSync('a', '2');
    assert.ok(fs.statSync('a').mtimeMs > first);
    const gaps = [];
    fs.watchFile('a', { interval: 600_000 }, (now, before) => gaps.push(hours(now.mtimeMs - before.mtimeMs)));
    await sleep(2 * HOUR);
    fs.writeFileSync('a', '3');
    await sleep(2 * HOUR);
    fs.unwatchFile('a');
    assert.deepEqual(gaps, [2]);`);
});

test('utimes gives back what it was given, and leaves no skipped time on disk', () => {
  const cwd = check(`
    await sleep(24 * HOUR);
    const dates = { now: Date.now(), earlier: Date.now() - HOUR, old: 1e12, far: 4e12 };
    for (const [name, date] of Object.entries(dates)) {
      fs.writeFileSync(name, '');
      fs.utimesSync(name, new Date(date - 1), new Date(date));
    }
    fs.writeFileSync('written', '');
    await sleep(HOUR);
    for (const [name, date] of Object.entries(dates))
      assert.deepEqual([fs.statSync(name).atimeMs, fs.statSync(name).mtimeMs], [date - 1, date]);`);
  const onDisk = (name) => fs.statSync(path.join(cwd, name)).mtimeMs;
  for (const name of ['now', 'earlier', 'written'])
    assert.ok(onDisk(name) <= Date.now() + 1 && onDisk(name) > Date.now() - HOUR / 2, name);
  assert.deepEqual([onDisk('old'), onDisk('far')], [1e12, 4e12]);
});

test('the other clocks agree with Date', () => {
  check(`
    const os = require('os'), vm = require('vm'), uptime = os.uptime();
    await sleep(48 * HOUR);
    assert.equal(hours((os.uptime() - uptime) * 1000), 48);
    const server = require('http').createServer((_, response) => response.end()).listen(0, '127.0.0.1');
    await require('events').once(server, 'listening');
    const reply = await fetch('http://127.0.0.1:' + server.address().port);
    server.close();
    for (const date of [Date.parse(reply.headers.get('date')), performance.timeOrigin + performance.now(),
      new File([], 'a').lastModified, vm.runInNewContext('Date.now()'), vm.runInNewContext('+new Date()')])
      assert.equal(hours(Date.now() - date), 0);
    assert.equal(hours(process.uptime() * 1000), 48);
    assert.equal(parseInt(require('crypto').randomUUIDv7().replace('-', '').slice(0, 12), 16), Date.now());
    for (const path of [':memory:', 'dates.db', 'file:/dates?vfs=memdb']) {
      const { text, now } = new (require('node:sqlite').DatabaseSync)(path)
        .prepare("SELECT CURRENT_TIMESTAMP AS text, strftime('%Y-%m-%dT%H:%M:%fZ', 'now') AS now").get();
      assert.equal(hours(Date.now() - Date.parse(text + 'Z')), 0);
      assert.ok(Math.abs(Date.now() - Date.parse(now)) <= 1);
    }
    for (const format of [new Intl.DateTimeFormat(), vm.runInNewContext('new Intl.DateTimeFormat()')]) {
      assert.equal(format.format(), format.format(Date.now()));
      assert.equal(format.format, format.format);
      assert.deepEqual(format.formatToParts(), format.formatToParts(Date.now()));
    }
    assert.ok(vm.runInNewContext('Date instanceof Function && new Date() instanceof Object'));`);
});

test('TLS sessions and certificates expire by the same clock', () => {
  const body = `
    const tls = require('tls'), { once } = require('events'), read = fs.readFileSync;
    const { SSL_OP_NO_TICKET } = require('crypto').constants;
    const visits = [];
    for (const options of [{}, { maxVersion: 'TLSv1.2' }, { maxVersion: 'TLSv1.2', secureOptions: SSL_OP_NO_TICKET }]) {
      const identity = { key: read('good.key'), cert: read('good.crt'), sessionTimeout: 3600 };
      const server = tls.createServer({ ...identity, ...options }, (peer) => peer.end('x'));
      let stored, ticket;
      server.on('newSession', (_, data, done) => { stored = data; done(); });
      server.on('resumeSession', (_, done) => done(null, stored));
      await once(server.listen(0, '127.0.0.1').unref(), 'listening');
      const visit = async (session) => {
        const socket = tls.connect(server.address().port, '127.0.0.1', { ca: read('ca.crt'), session });
        socket.on('session', (given) => (ticket ??= given));
        await once(socket, 'secureConnect');
        const isReused = socket.isSessionReused();
        await once(socket.resume(), 'close');
        return isReused;
      };
      visits.push(visit);
      await visit();
      await sleep(0.9 * HOUR);
      assert.equal(await visit(ticket), true);
      await sleep(0.2 * HOUR);
      assert.equal(await visit(ticket), false);
    }
    await sleep(48 * HOUR);
    await assert.rejects(visits[0](), { code: 'CERT_HAS_EXPIRED' });`;
  check(body, makeCertificates());
});

const CELL = 'const cell = new Int32Array(new SharedArrayBuffer(4))';
const BLOCKING_CALLS = {
  spawnSync: `cp.spawnSync('sleep', ['0.02'])`,
  'execSync with a time-out': `assert.throws(() => cp.execSync('exec sleep 9', { timeout: 21 }))`,
  'Atomics.wait': `${CELL}; Atomics.wait(cell, 0, 0, 20)`,
  'a wait for a worker': `${CELL};
    const code = 'const cell = require("worker_threads").workerData; setInterval(() => Atomics.notify(cell, 0), 100)';
    new (require('worker_threads').Worker)(code, { eval: true, workerData: cell }).unref();
    Atomics.wait(cell, 0, 0)`,
  'a read of a FIFO': `const fifo = 'fifo' + process.pid;
    cp.spawn('sh', ['-c', 'exec 3> ' + fifo + '; sleep 0.1; echo >&3'], { stdio: 'ignore' }).unref();
    fs.readFileSync(fifo)`,
  'a script that times out': `assert.throws(() => require('vm').runInThisContext('for (;;);', { timeout: 20 }))`,
};
for (const [name, call] of Object.entries(BLOCKING_CALLS)) {
  test(`${name} takes time, so a timer that fell due meanwhile is no race`, () => {
    const source = program(`
      if (${name.includes('FIFO')}) cp.execSync('mkfifo fifo' + process.pid);
      const order = [], start = Date.now();
      setTimeout(() => order.push('timer'), 1);
      setImmediate(() => order.push('immediate'));
      ${call};
      assert.ok(Date.now() - start >= 20);
      process.on('exit', () => assert.deepEqual(order, ['timer', 'immediate']));`);
    const { stdout, status } = rondo(['explore', '--runs=6', 'main.js'], {
      cwd: scratch({ 'main.js': source }),
    });
    assert.equal(status, 0, stdout);
  });
}

/** Explores a program that ends in a race, and returns its folder and the schedule's path. */
function saveFailure(body, files) {
  const race = `process.exitCode = await Promise.race([fs.promises.access('.'), sleep(5).then(() => 1)])`;
  const cwd = scratch({ 'main.js': program(`${body}; ${race}`), ...files });
  assert.equal(rondo(['explore', '-o', 'race.schedule', 'main.js'], { cwd }).status, 1);
  return [cwd, path.join(cwd, 'race.schedule')];
}

test('a replay gives a synchronous call the time that it took before', () => {
  const [cwd] = saveFailure(
    `const start = performance.now();
    cp.execSync('sleep $(cat length)');
    console.log(performance.now() - start)`,
    { length: '0.1' },
  );
  const replay = () => rondo(['replay', 'race.schedule'], { cwd });
  const first = replay();
  assert.ok(first.status === 1 && parseFloat(first.stdout) >= 100);
  fs.writeFileSync(path.join(cwd, 'length'), '0');
  assert.equal(replay().stdout, first.stdout);
});

test('the runs of a search agree on how long a synchronous call takes', () => {
  // Each run after the first sleeps 30 ms longer, as it might under load.
  const source = program(`
    const start = Date.now();
    cp.execSync('test -e ran && sleep 0.03; touch ran');
    console.log(Date.now() - start);
    await Promise.race([fs.promises.access('.'), sleep(5)])`);
  const { stdout, status } = rondo(['explore', '--outputs', '--runs=4', 'main.js'], {
    cwd: scratch({ 'main.js': source }),
  });
  assert.equal(status, 0, stdout);
});

test('files keep their ages in the replay of an old schedule', () => {
  const [cwd, schedule] = saveFailure(
    `fs.writeFileSync('new', '');
    console.log(hours(age('new')), hours(age('recent')), fs.statSync('ancient').mtimeMs)`,
    { recent: '', ancient: '' },
  );
  const saved = JSON.parse(fs.readFileSync(schedule, 'utf8'));
  fs.writeFileSync(schedule, JSON.stringify({ ...saved, startDate: Date.now() - 9000 * HOUR }));
  const earlier = new Date(Date.now() - 3 * HOUR);
  fs.utimesSync(path.join(cwd, 'recent'), earlier, earlier);
  fs.utimesSync(path.join(cwd, 'ancient'), 1e9, 1e9);
  assert.equal(rondo(['replay', 'race.schedule'], { cwd }).stdout, '0 3 1000000000000\nend\n');
});
