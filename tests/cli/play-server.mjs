// Starts `rondo play`, and asks it what its page would.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { RONDO, scratch } from './harness.mjs';

/** It ends with the test `t`. Its temporary files go in `temporary`. */
export async function startPlayground(t, args = [], { env, cwd = scratch(), rondo = RONDO } = {}) {
  const temporary = scratch();
  const child = spawn(rondo, ['play', '--timeout=60', ...args], {
    cwd,
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', TMPDIR: temporary, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  t.after(() => (child.kill(), exited));
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const { port, origin, pathname } = new URL(url);

  /** A path that begins with a slash has no token. An undefined header is left out. */
  async function ask(path, body, { headers, signal } = {}) {
    const usual = body === undefined ? {} : { origin, 'content-type': 'application/json' };
    const request = http.request({
      host: '127.0.0.1',
      port,
      path: path.startsWith('/') ? path : pathname + path,
      method: body === undefined ? 'GET' : 'POST',
      headers: JSON.parse(JSON.stringify({ ...usual, ...headers })),
      agent: false,
      signal,
    });
    request.end(typeof body === 'object' ? JSON.stringify(body) : body);
    const [response] = await once(request, 'response');
    const answer = await text(response);
    const isJson = response.headers['content-type'] === 'application/json';
    const { statusCode: status } = response;
    return { status, headers: response.headers, body: isJson ? JSON.parse(answer) : answer };
  }

  async function run(code, more) {
    const { status, body } = await ask('run', runOf(code, more));
    assert.equal(status, 200, body.message);
    return body;
  }
  return { url, port, child, exited, temporary, ask, run };
}

export const runOf = (code, more) => ({
  code,
  tool: 'view',
  syntax: 'script',
  loop: 'node',
  ...more,
});
