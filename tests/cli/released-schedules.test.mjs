// Schedules that release 0.1.0 wrote still replay. Neither they nor their programs may change.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { RONDO, root } from './harness.mjs';

const cwd = path.join(root, 'tests/schedules/released');
const OUTPUTS = {
  'late-start': 'not made yet\n',
  'late-step': 'empty\n',
  'late-finish': 'timed out\n',
  'late-event': 'timed out\n',
  'late-callback': 'late\n',
  'slow-callback': 'timer first\n',
  pause: 'longer first\n',
  'early-turn': 'immediate first\n',
  'late-frame': 'timer\nframe\n',
  child: 'exit first\n',
  worker: 'ready timed out\n',
  peer: 'hello timed out\n',
  // The release took this program's own socket for a peer, and listed it as an arrival.
  'own-socket': 'timed out\n',
};

const run = (args, env) =>
  new Promise((resolve) =>
    execFile(RONDO, args, { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    ),
  );

for (const [name, output] of Object.entries(OUTPUTS)) {
  test(`the released schedule for ${name} replays, and is told in the same words`, async (t) => {
    const peer = net.createServer((socket) => socket.end('hello')).listen(0, '127.0.0.1');
    t.after(() => peer.close());
    await once(peer, 'listening');
    const env = { PEER_PORT: peer.address().port };
    const file = `${name}.schedule`;

    const { status, stdout, stderr } = await run(['replay', file], env);
    assert.deepEqual([status, stdout], [name === 'late-frame' ? 0 : 3, output], stderr);

    const trace = await run(['trace', '--format=jsonl', `--schedule=${file}`], env);
    const [{ text }] = JSON.parse(fs.readFileSync(path.join(cwd, file), 'utf8')).departures;
    assert.ok(trace.stdout.includes(text), trace.stdout);
  });
}
