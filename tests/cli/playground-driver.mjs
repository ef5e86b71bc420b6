// Starts `rondo play` for the tests of its page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { RONDO } from './harness.mjs';

export async function startPlayground(args, cwd) {
  const stdio = ['ignore', 'pipe', 'ignore'];
  const server = spawn(RONDO, ['play', '--no-open', ...args], { cwd, stdio });
  const exited = once(server, 'exit');
  for await (const url of createInterface(server.stdout)) {
    return { url, stop: () => (server.kill(), exited) };
  }
  throw new Error(`rondo play ended with ${await exited}`);
}
