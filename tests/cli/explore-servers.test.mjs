// explore and replay, for programs that talk to servers outside the run.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';
import { startPostgres, startRedis } from './servers.mjs';

/** `run` gives rondo's result there, with `variables` added to its environment. */
function project(source, files) {
  const cwd = scratch({ 'main.js': source, ...files });
  fs.symlinkSync(path.join(root, 'node_modules'), path.join(cwd, 'node_modules'));
  return {
    run: (args, variables) => rondo(args, { cwd, env: { ...process.env, ...variables } }),
    schedule: () => fs.readFileSync(path.join(cwd, 'main.schedule'), 'utf8'),
  };
}

function assertStatus({ status, stdout, stderr }, expected) {
  assert.equal(status, expected, stdout + stderr);
}

/** A server of lines, in a process of its own. `answer` is the source of (line, socket) => {}. */
async function startLineServer(t, answer) {
  const source = `
    let value = 'unset';
    const answer = ${answer};
    const server = require('net').createServer({ noDelay: true }, (socket) => {
      const lines = require('readline').createInterface(socket);
      lines.on('line', (line) => answer(line, socket)).on('error', () => {});
    });
    server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
    process.stdin.resume().on('end', process.exit);`;
  const child = spawn(process.execPath, ['-e', source], { stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => child.stdin.end());
  return { PORT: `${await once(child.stdout, 'data')}`.trim() };
}

const LINE_CLIENT = `
  const { once } = require('events'), { setTimeout: sleep } = require('timers/promises');
  async function connect() {
    const socket = require('net').connect(process.env.PORT, '127.0.0.1');
    await once(socket, 'connect');
    const lines = require('readline').createInterface(socket);
    return async (line) => (socket.write(line + '\\n'), (await once(lines, 'line'))[0]);
  }`;

const BEHIND_EXPRESS = `const pool = new (require('pg').Pool)(), id = 'row-' + crypto.randomUUID();
const app = require('express')().post('/', async (request, response) => {
  const { rows } = await pool.query('select n from counts where id = $1', [id]);
  await pool.query(\`update counts set n = \${process.env.FIXED ? 'n' : rows[0].n} + 1 where id = $1\`, [id]);
  response.end();
});
const server = app.listen(0, '127.0.0.1', async () => {
  const post = () => fetch('http://127.0.0.1:' + server.address().port, { method: 'POST' });
  await pool.query('create table if not exists counts (id text, n int)');
  await pool.query('insert into counts values ($1, 0)', [id]);
  await Promise.all([post(), require('timers/promises').setTimeout(90).then(post)]);
  const { rows } = await pool.query('select n from counts where id = $1', [id]);
  process.exit(rows[0].n === 2 ? 0 : 3);
});`;

const INTERLEAVED = /Two sequences of requests to [\d.:]+ interleave/;

const ROW_LOCK = `const { Client } = require('pg'), [a, b] = [new Client(), new Client()];
const id = require('crypto').randomInt(2 ** 31);
(async () => {
  await Promise.all([a.connect(), b.connect()]);
  await a.query('select pg_advisory_lock($1)', [id]);
  const blocked = b.query('select pg_advisory_lock($1)', [id]);
  await a.query('select 1');
  await a.query('select pg_advisory_unlock($1)', [id]);
  await blocked;
  setTimeout(() => process.exit(3), 90);
  await b.query('select 1');
  process.exit(0);
})();`;

test('PostgreSQL', async (t) => {
  const { env, stop } = await startPostgres();
  t.after(stop);

  await t.test('a lost update behind Express is found, named and replayed', () => {
    const { run, schedule } = project(BEHIND_EXPRESS);
    const found = run(['explore', 'main.js'], env);
    assertStatus(found, 1);
    assert.match(found.stdout, RegExp(`127.0.0.1:${env.PGPORT} (to the request )?at main.js:[34]`));
    assert.match(found.stdout, INTERLEAVED);
    for (let i = 0; i < 3; i++) assertStatus(run(['replay', 'main.schedule'], env), 3);
    for (const secret of [env.PGPASSWORD, env.PGHOST, `:${env.PGPORT}`, 'row-', 'select'])
      assert.ok(!schedule().includes(secret), secret);
    assertStatus(run(['explore', '--runs=6', 'main.js'], { ...env, FIXED: '1' }), 0);
  });

  await t.test('a query from the queue of a pool is named by the line that awaits it', () => {
    const { run } = project(`const pool = new (require('pg').Pool)({ max: 1 });
      pool.query('select 1').then(() => setTimeout(() => process.exit(3), 90));
      (async () => {
        await null;
        await pool.query('select 2');
        process.exit(0);
      })();`);
    const found = run(['explore', 'main.js'], env);
    assertStatus(found, 1);
    assert.match(
      found.stdout,
      RegExp(`the re\\w+ \\w+ 127.0.0.1:${env.PGPORT} awaited at main.js:5`),
    );
  });

  await t.test(
    'and so is one that is sent during another call, but not one that is returned',
    () => {
      const placeOf = (ask, send) => {
        const { run } = project(`const pool = new (require('pg').Pool)({ max: 1 });
        pool.connect().then(async (client) => {
          (async () => process.exit(+!(await ${ask})))();
          await null;
          setTimeout(() => process.exit(3), 90);
          ${send};
        });`);
        const found = run(['explore', 'main.js'], env);
        assertStatus(found, 1);
        return found.stdout;
      };
      const queued = placeOf(`pool.query('select 1')`, 'client.release()');
      assert.match(queued, /the re\w+ \w+ [\d.:]+ awaited at main.js:3/);
      assert.doesNotMatch(queued, /main.js:6/);
      const returned = placeOf(
        'new Promise((adopt) => (pool.adopt = adopt))',
        `pool.adopt(client.query('select 1'))`,
      );
      assert.match(returned, /the request (to \S+ )?at main.js:6/);
    },
  );

  await t.test('a query with a callback is named by its own call, or by none', () => {
    const placeOf = (ask, send) => {
      const { run } = project(`const pool = new (require('pg').Pool)({ max: 1 });
        const done = () => Promise.resolve().then(() => process.exit(0));
        pool.connect((error, client) => setImmediate(() => {
          ${ask};
          setTimeout(() => process.exit(3), 90);
          ${send};
        }));`);
      const found = run(['explore', 'main.js'], env);
      assertStatus(found, 1);
      return found.stdout;
    };
    const queued = placeOf(`pool.query('select 1', done)`, 'client.release()');
    assert.match(queued, /a re\w+ \w+ [\d.:]+ on the connection opened at main.js:3/);
    assert.doesNotMatch(queued, /main.js:6|the (reply|request)/);
    const direct = placeOf('', `client.query('select 1', done)`);
    assert.match(direct, /the request (to \S+ )?at main.js:6/);
    const constant = placeOf(`const ONE = 'select 1'`, 'client.query(ONE, done)');
    assert.match(constant, /the request (to \S+ )?at main.js:6/);
  });

  await t.test('a request that waits for a lock stops neither a search nor a replay', () => {
    const { run } = project(ROW_LOCK);
    assertStatus(run(['explore', 'main.js'], env), 1);
    assertStatus(run(['replay', 'main.schedule'], env), 3);
  });
});

test('a lost update in Redis replays against a server on another port', async (t) => {
  const servers = await Promise.all([startRedis(), startRedis()]);
  for (const { stop } of servers) t.after(stop);
  const { run } =
    project(`const redis = new (require('ioredis'))(process.env.REDIS_PORT, '127.0.0.1');
    const key = crypto.randomUUID(), add = async () => redis.set(key, Number(await redis.get(key)) + 1);
    redis.ping().then(async () => {
      await Promise.all([add(), require('timers/promises').setTimeout(90).then(add)]);
      process.exit((await redis.get(key)) === '2' ? 0 : 3);
    });`);
  const found = run(['explore', 'main.js'], servers[0].env);
  assertStatus(found, 1);
  assert.match(found.stdout, INTERLEAVED);
  assertStatus(run(['replay', 'main.schedule'], servers[1].env), 3);
});

/** It sends what a Redis client does, and loads far sooner. */
const SMALL_REDIS = String.raw`module.exports = (port) => {
  const socket = require('net').connect(port, '127.0.0.1');
  const command = (name) => () => new Promise((resolve) => {
    socket.once('data', (data) => resolve(Number(data))).write('*1\r\n$3\r\n' + name + '\r\n');
  });
  return { get: command('GET'), set: command('SET'), del: command('DEL'), forget: command('DEL') };
};`;

test('a request that nothing awaits', async (t) => {
  const env = await startLineServer(
    t,
    `(line, socket) => /^[A-Z]/.test(line) && socket.write('' + (value = { SET: 1, DEL: 0 }[line] ?? value))`,
  );
  const sidesOf = (source, ...runner) => {
    const { run } = project(
      `const [a, b] = [0, 1].map(() => require('./lib/node_modules/store')(process.env.PORT));
      const sleep = require('timers/promises').setTimeout;
      ${source}`,
      { 'lib/node_modules/store/index.js': SMALL_REDIS },
    );
    const found = run(['explore', '--json', ...runner, 'main.js'], env);
    assertStatus(found, 1);
    return JSON.parse(found.stdout).findings[0].sides[0];
  };
  const toldOf = (method) => {
    const { late, parting } = sidesOf(`a.set('key').then(async () => {
      a.${method}(0);
      await sleep(40);
      process.exit(await b.get('key'));
    });`);
    return [late, parting].map(({ operation, stack }) => `${operation} ${stack[0].line}`);
  };

  await t.test('is named by the call of its Redis command', () => {
    assert.deepEqual(toldOf('del'), ['the request 4', 'the reply 3']);
  });

  await t.test('is not taken for the reply in whose callback it is sent', () => {
    assert.deepEqual(toldOf('forget'), ['a request on the connection 1', 'the reply 3']);
  });

  await t.test("is in no sequence with a hook's requests", () => {
    const source = `before(() => a.set('key'));
      after(() => b.get('key'));
      it('forgets', async () => {
        a.del(0);
        await sleep(40);
        require('assert').equal(await b.get('key'), 0);
      });`;
    const { pattern, advice } = sidesOf(source, 'node_modules/.bin/mocha', '--exit');
    assert.equal(pattern, 'sleep', advice);
  });
});

test('a request can reach the server after a later one on another connection', async (t) => {
  const env = await startLineServer(
    t,
    `(line, socket) => socket.write((line.startsWith('set ') ? (value = line.slice(4)) : value) + '\\n')`,
  );
  const { run } = project(`${LINE_CLIENT}
    Promise.all([connect(), connect()]).then(async ([a, b]) => {
      const id = crypto.randomUUID();
      a('set ' + id);
      process.exit((await b('get')) === id ? 0 : 3);
    });`);
  const found = run(['explore', '--jobs=1', 'main.js'], env);
  assertStatus(found, 1);
  assert.match(
    found.stdout,
    RegExp(`the request to 127.0.0.1:${env.PORT} at main.js:7.* starts after`),
  );
  assertStatus(run(['replay', 'main.schedule'], env), 3);
});

test('a request from a queue is not put on a line that may not have asked for it', async (t) => {
  const env = await startLineServer(t, `(line, socket) => socket.write('\\n')`);
  for (const wait of ['ask(done)', 'new Promise(ask).then(done);\nnew Promise(ask).then(done)']) {
    const { run } = project(
      `const ask = require('./lib/node_modules/queue')(process.env.PORT);
      const done = () => setImmediate(process.exit);
      ask.onSent = () => setTimeout(() => process.exit(3), 90);
      ${wait};`,
      {
        'lib/node_modules/queue/index.js': `module.exports = (port) => {
          const waiting = [], ask = (callback) => waiting.push(callback);
          const socket = require('net').connect(port, '127.0.0.1', () => (socket.write('\\n'), ask.onSent()));
          socket.on('data', () => waiting.forEach((callback) => callback()));
          return ask;
        };`,
      },
    );
    const found = run(['explore', 'main.js'], env);
    assertStatus(found, 1);
    assert.match(found.stdout, /a re\w+ \w+ [\d.:]+ on the connection opened at main.js:1/);
    assert.doesNotMatch(found.stdout, /the (reply|request)/);
  }
});

test("a call that sends the head of a package's queue is not named for it", async (t) => {
  const env = await startLineServer(t, `(line, socket) => socket.write('\\n')`);
  const { run } = project(
    `const ask = require('./lib/node_modules/queue')(process.env.PORT);
    ask('select 1', () => {
      setTimeout(() => process.exit(3), 90);
      ask('select 1', () => {});
    });
    ask('select 1', () => process.exit(0));`,
    {
      'lib/node_modules/queue/index.js': `module.exports = (port) => {
        const socket = require('net').connect(port, '127.0.0.1'), waiting = [];
        let sent;
        const send = () => !sent && (sent = waiting.shift()) && socket.write(sent.text + '\\n');
        socket.on('data', () => {
          const { callback } = sent;
          sent = undefined;
          callback();
          send();
        });
        return (text, callback) => (waiting.push({ text, callback }), send());
      };`,
    },
  );
  const found = run(['explore', 'main.js'], env);
  assertStatus(found, 1);
  assert.match(found.stdout, /a re\w+ \w+ [\d.:]+ on the connection opened at main.js:1/);
  assert.doesNotMatch(found.stdout, /main.js:4/);
});

test('a slow server loses to a time-out, in every run', async (t) => {
  const env = await startLineServer(
    t,
    `(line, socket) => setTimeout(() => socket.write('\\n'), 200)`,
  );
  const { run } = project(`${LINE_CLIENT}
    connect().then(async (ask) => process.exit(await Promise.race([ask('').then(() => 3), sleep(50, 0)])));`);
  assertStatus(run(['--virtual-time', 'main.js'], env), 0);
  assertStatus(run(['explore', '--runs=6', 'main.js'], env), 0);
});

test('a replay survives replies of another size, in parts, and requests with none', async (t) => {
  const answer = (size, cut) => `(line, socket) => {
    const reply = 'x'.repeat(${size}) + '\\n';
    if (line !== 'ask') return;
    socket.write(reply.slice(0, ${cut}));
    setTimeout(() => socket.write(reply.slice(${cut})), 5);
  }`;
  const { run } = project(`${LINE_CLIENT}
    Promise.all([connect(), connect()]).then(async ([ask, tell]) => {
      for (let i = 0; i < 2; i++) await (tell('news'), ask('ask'));
      process.exit(await Promise.race([ask('ask').then(() => 0), sleep(90, 3)]));
    });`);
  assertStatus(run(['explore', 'main.js'], await startLineServer(t, answer(200, 999))), 1);
  for (const [size, cut] of [
    [203, 999],
    [197, 999],
    [203, 50],
  ])
    assertStatus(run(['replay', 'main.schedule'], await startLineServer(t, answer(size, cut))), 3);
});

test('a reply that takes several reads replays', async (t) => {
  const env = await startLineServer(
    t,
    `(line, socket) => socket.write('x'.repeat(300_000) + '\\n')`,
  );
  const { run } = project(`${LINE_CLIENT}
    connect().then(async (ask) => {
      await ask('');
      process.exit(await Promise.race([ask('').then(() => 0), sleep(90, 3)]));
    });`);
  assertStatus(run(['explore', 'main.js'], env), 1);
  assertStatus(run(['replay', 'main.schedule'], env), 3);
});
