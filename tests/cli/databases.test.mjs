// Database clients from the lock file, against real servers.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { rondo, root } from './harness.mjs';
import { startPostgres, startRedis } from './servers.mjs';

function outputOf(file, env) {
  const { status, stdout, stderr } = rondo([file], { cwd: path.join(root, 'tests/packages'), env });
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

test('pg logs in with a SCRAM password, and only with the right one', async (t) => {
  const { env, stop } = await startPostgres();
  t.after(stop);
  const offer = "[ 'SCRAM-SHA-256' ]\n";
  assert.equal(outputOf('pg.js', env), `${offer}[ { current_user: 'app', echo: 'é🎵' } ]\n`);
  assert.equal(
    outputOf('pg.js', { ...env, PGPASSWORD: 'wrong' }),
    `${offer}28P01 password authentication failed for user "app"\n`,
  );
});

test('ioredis runs a transaction', async (t) => {
  const { env, stop } = await startRedis();
  t.after(stop);
  assert.equal(outputOf('ioredis.js', env), "[ [ null, 'OK' ], [ null, 42 ] ]\n");
});

for (const starter of ['startPostgres', 'startRedis']) {
  test(`${starter} leaves nothing behind a test that is killed`, { timeout: 120_000 }, async () => {
    const source = `
      import { ${starter} } from ${JSON.stringify(new URL('servers.mjs', import.meta.url))};
      process.stdout.write(JSON.stringify(await ${starter}()), () => process.kill(process.pid, 9));`;
    const owner = spawn(process.execPath, ['--input-type=module', '-e', source], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const { folder, port } = JSON.parse(Buffer.concat(await owner.stdout.toArray()));
    while (fs.existsSync(folder)) await setTimeout(20);
    const successor = net.createServer().listen(port, '127.0.0.1');
    await once(successor, 'listening');
    successor.close();
  });
}
