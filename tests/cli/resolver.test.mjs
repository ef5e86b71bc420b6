// dns.resolve* under the tools, and against a server that misbehaves. All of it stays on loopback.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { root, runScript } from './harness.mjs';

const helper = JSON.stringify(path.join(root, 'tests/network/name-server.js'));
const withServer = (answer, body, options = '') => `
  const { ZONE, reply, serve } = require(${helper});
  serve(${answer}).then(async (server) => {
    const resolver = new (require('node:dns').promises.Resolver)(${options});
    resolver.setServers([server.address]);
    ${body}
    server.close();
  });`;

test('time-outs double up to their limit, by the virtual clock', () => {
  const program = withServer(
    '() => (console.log(Math.round((Date.now() - began) / 1000)), [])',
    `globalThis.began = Date.now();
    await resolver.resolve4('a.test').catch((error) => console.log(error.code, Date.now() - began));`,
    '{ timeout: 100_000, maxTimeout: 300_000 }',
  );
  const { stdout } = runScript(program, { flags: ['--virtual-time'] });
  assert.equal(stdout, '0\n100\n300\n600\nETIMEOUT 900000\n');
});

test('explore finds that two answers may come in either order', () => {
  const program = withServer(
    '(query) => [reply(query, [ZONE[0]])]',
    `const order = [];
    await Promise.all(['a', 'b'].map((n) => resolver.resolve4(n + '.test').then(() => order.push(n))));
    require('node:assert').equal(order.join(), 'a,b');`,
  );
  const { stdout, stderr, status } = runScript(program, { flags: ['explore'] });
  assert.equal(status, 1, stdout + stderr);
  assert.match(stdout + stderr, /DNS query/);
});

test('a trace names what was asked', () => {
  const program = withServer(
    '(query) => [reply(query, [ZONE[0]])]',
    `await resolver.resolve4('asked.test');`,
  );
  const { stdout, stderr } = runScript(program, { flags: ['trace'] });
  assert.match(stdout + stderr, /dns query.*asked\.test/i);
});

test('a reply that is cut or damaged at any byte gives records or an error', () => {
  // c-ares ignores what does not answer its question, so a refusal follows each.
  const answer = `(query, { isTcp }) => {
    const whole = reply(query, ZONE);
    globalThis.size = whole.length;
    return [isTcp ? whole : spoil(whole), reply(query, [], 5)];
  }`;
  const program = withServer(
    answer,
    `const spoilers = {
      cut: (at) => (whole) => whole.subarray(0, at),
      ones: (at) => (whole) => whole.fill(255, at, at + 1),
      pointer: (at) => (whole) => whole.fill(Buffer.of(0xc0 | (at >> 8), at), at, Math.min(at + 2, size)),
    };
    for (const [name, spoiler] of Object.entries(spoilers)) {
      const outcomes = new Set();
      for (let at = 24; at < (globalThis.size ?? 25); at++) {
        globalThis.spoil = spoiler(at);
        outcomes.add(await resolver.resolveAny('a.test').then(() => 'records', (error) => error.code));
      }
      // Later releases of c-ares ignore all that they cannot parse.
      console.log(name, [...new Set([...outcomes].map((o) => o.replace('EREFUSED', 'EBADRESP')))].sort().join());
    }`,
  );
  const { stdout, stderr } = runScript(program);
  assert.equal(stderr, '');
  assert.equal(stdout, 'cut EBADRESP\nones EBADRESP,records\npointer EBADRESP,records\n');
});

test('many questions at once share a few sockets, and each has its own answer and context', () => {
  const program = withServer(
    '(query) => [reply(query, [ZONE[0]])]',
    `const storage = new (require('node:async_hooks').AsyncLocalStorage)();
    const openCount = () => require('node:fs').readdirSync('/proc/self/fd').length;
    const askAll = () => Array.from({ length: 150 }, (_, i) =>
      storage.run(i, () => resolver.resolve4('a.test').then(() => storage.getStore() === i, (error) => error.code)));
    const before = openCount();
    const asked = askAll();
    console.log(openCount() - before < 30, new Set(await Promise.all(asked)));
    const closed = await serve(() => []);
    closed.close();
    resolver.setServers([closed.address]);
    console.log(new Set(await Promise.all(askAll())));`,
  );
  assert.equal(runScript(program).stdout, "true Set(1) { true }\nSet(1) { 'ECONNREFUSED' }\n");
});
