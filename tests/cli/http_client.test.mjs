// rondo's client against a server in the Node that runs the tests.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { RONDO, scratch } from './harness.mjs';

/** What `client` prints. It gets `ask(options, send)`, which resolves to a response and its body. */
async function talk(handler, client) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const source = `
    const ask = (options, send = (request) => request.end()) => new Promise((resolve) => {
      const target = { host: '127.0.0.1', port: ${server.address().port}, ...options };
      send(require('http').request(target, async (response) => {
        resolve({ response, body: Buffer.concat(await response.toArray()) });
      }));
    });
    (${client})(ask).then((result) => console.log(JSON.stringify(result)));`;
  try {
    const options = { cwd: scratch({ 'main.js': source }), timeout: 120_000 };
    return JSON.parse((await promisify(execFile)(RONDO, ['main.js'], options)).stdout);
  } finally {
    server.close();
  }
}

test('requests in a row share a connection, which does not keep the process alive', async () => {
  const ports = await talk(
    (request, response) => response.end(`${request.socket.remotePort}`),
    async (ask) => {
      const agent = new (process.getBuiltinModule('http').Agent)({ keepAlive: true });
      const seen = [];
      for (let i = 0; i < 20; i++) seen.push(`${(await ask({ agent })).body}`);
      return seen;
    },
  );
  assert.deepEqual([ports.length, new Set(ports).size], [20, 1]);
});

test('a large upload is held back, and echoed whole', async () => {
  const result = await talk(
    (request, response) => request.pipe(response),
    async (ask) => {
      const pieces = Array.from({ length: 64 }, (_, i) => Buffer.alloc(128 * 1024, i));
      let drains = 0;
      const { body } = await ask({ method: 'PUT' }, async (request) => {
        for (const piece of pieces) {
          if (request.write(piece)) continue;
          await new Promise((resolve) => request.once('drain', resolve));
          drains++;
        }
        request.end();
      });
      return { same: body.equals(Buffer.concat(pieces)), waited: drains > 0 };
    },
  );
  assert.deepEqual(result, { same: true, waited: true });
});

test('a body follows 100 Continue, and trailers go both ways', async () => {
  const result = await talk(
    (request, response) => {
      request.on('end', () => response.addTrailers(request.trailers)).pipe(response);
    },
    async (ask) => {
      const options = { method: 'POST', headers: { expect: '100-continue' } };
      const { response, body } = await ask(options, (request) => {
        request.addTrailers({ sum: '7' });
        request.on('continue', () => request.end('late'));
      });
      return [`${body}`, response.trailers];
    },
  );
  assert.deepEqual(result, ['late', { sum: '7' }]);
});
