// Streams that nobody reads. Each program has a twin that follows the advice, and is healthy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { LENIENT, doctor, placesOf, testFindings, withDoctor } from '../doctor/harness.mjs';
import { scratch } from './harness.mjs';

/** A program that hangs is asked for reports until one has a finding. */
async function firstReport(cwd) {
  let report;
  await withDoctor(['--json', LENIENT, 'main.js'], { cwd }, async ({ child, until }) => {
    await until('stdout', /begun/);
    for (let seen = 0; !report?.findings.length; seen++) {
      await sleep(150);
      child.kill('SIGUSR2');
      report = JSON.parse((await until('stderr', new RegExp(`^(?:.*\n){${seen}}(.*)\n`)))[1]);
    }
  });
  return report;
}

/** The twin has the code of the advice in place of MEND. */
function testUnread(title, program, message, { hangs = true } = {}) {
  test(title, async () => {
    const cwd = scratch({ 'main.js': program.replace('MEND', '') });
    const { findings } = hangs
      ? await firstReport(cwd)
      : doctor([LENIENT, 'main.js'], { cwd }).report;
    const line = program.split('\n').findIndex((text) => text.includes('// BLAME')) + 1;
    assert.deepEqual(placesOf(findings.slice(0, 1), cwd), [`unread main.js:${line}`]);
    assert.match(findings[0].message, message);

    const mended = program.replace('MEND', /`(.*?)`/.exec(findings[0].advice)[1]);
    const twin = doctor([LENIENT, 'main.js'], { cwd: scratch({ 'main.js': mended }) });
    assert.deepEqual(twin.report.findings, []);
    assert.match(twin.stdout, /done/);
  });
}

for (const size of [10, 300_000]) {
  testUnread(
    `a response of ${size} bytes holds the agent's socket`,
    `const http = require('http');
    const agent = new http.Agent({ maxSockets: 1, keepAlive: true });
    const server = http.createServer((_, out) => out.end(Buffer.alloc(${size})));
    server.keepAliveTimeout = 0;
    server.listen(0, '127.0.0.1', async () => {
      const options = { host: '127.0.0.1', port: server.address().port, agent };
      await new Promise((ok) => http.get(options, (first) => first.resume().on('end', ok)));
      console.log('begun');
      for (let i = 0; i < 2; i++)
        await new Promise((ok) => http.get(options, (response) => { MEND; ok(); })); // BLAME
      console.log('done');
      server.close();
    });`,
    /Nobody reads the response from 127.0.0.1:\d+, so it keeps its socket, and 1 request waits/,
  );
}

for (const encoding of ['identity', 'gzip']) {
  testUnread(
    `a fetched body in ${encoding} holds its connection`,
    `let body = require('crypto').randomBytes(1_000_000);
    if ('${encoding}' === 'gzip') body = require('zlib').gzipSync(body);
    const server = require('http').createServer((_, out) => {
      out.setHeader('content-encoding', '${encoding}').end(body);
    });
    server.listen(0, '127.0.0.1', async () => {
      const url = 'http://127.0.0.1:' + server.address().port;
      await (await fetch(url)).arrayBuffer();
      const response = (globalThis.kept = await fetch(url)); // BLAME
      console.log('begun');
      MEND;
      console.log('done');
      if (response.bodyUsed) server.close().closeAllConnections();
    });`,
    /Nobody reads the body fetched from http:\/\/127.0.0.1:\d+, so it keeps its connection/,
  );
}

for (const [name, fd] of [
  ['stdout', 1],
  ['stderr', 2],
]) {
  testUnread(
    `a child fills its ${name}`,
    `const { spawn } = require('child_process');
    const child = spawn('sh', ['-c', 'exec head -c 5000000 /dev/zero >&${fd}']); // BLAME
    MEND;
    console.log('begun');
    child.on('close', () => console.log('done'));`,
    new RegExp(`Nobody reads the ${name} of sh\\b`),
  );
}

const HASH = `const hash = require('crypto').createHash('sha1');
  const stream = require('fs').createReadStream(__filename).pipe(hash);
  const done = () => console.log('done');`;

for (const wait of [
  "require('stream/promises').finished(stream).then(done)",
  "require('stream').finished(stream, done)",
  "stream.on('end', done)",
  "(async () => done(await require('events').once(stream, 'end')))()",
]) {
  testUnread(
    `an end that never comes: ${wait}`,
    `${HASH}\n${wait}; // BLAME\nMEND`,
    /Nobody reads this Hash, so the end/,
    { hangs: false },
  );
}

testUnread(
  'the last stream of a pipeline is full',
  `const { PassThrough, Readable, pipeline } = require('stream');
  const stream = new PassThrough();
  const source = Readable.from(Array(20).fill(Buffer.alloc(50_000)));
  pipeline(source, stream, () => console.log('done')); // BLAME
  MEND`,
  /Nobody reads this PassThrough, so it is full/,
  { hangs: false },
);

testFindings('what is unread and holds nothing up is healthy', {
  'main.js': `${HASH}
    require('stream').finished(stream, { readable: false }, done);
    require('child_process').spawn('echo', ['a little']);
    const late = require('stream').Readable.from(['late']).on('end', done);
    setTimeout(() => late.resume(), 20);
    const dropped = require('stream').Readable.from(['dropped']).on('end', done);
    dropped.read(0);
    dropped.off('end', done);`,
});
