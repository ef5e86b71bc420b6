// Scratch PostgreSQL and Redis servers on loopback. Each start gives { port, env, folder, stop }, where `env`
// holds the variables that tell a client how to reach the server.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';

const HOST = '127.0.0.1';
const START_TIMEOUT_MS = 120_000;
const PORT_TRIES = 5;

// Stops the server when its own input ends, which it does however the test's process dies.
const GUARDIAN = `
  folder=$1 signal=$2 script=$3
  exec 3<&0
  sh -ec "$script" & server=$!
  { read -r _ <&3; kill -s "$signal" $server; } & reader=$!
  wait $server
  kill $reader 2>/dev/null
  cd / && rm -rf "$folder"`;

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const probe = net.createServer().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** `script` runs in a new folder, with HOST and PORT set, and ends by `exec` of the server. */
async function launch({ script, signal, variables }) {
  const port = await freePort();
  const user = unprivileged();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rondo-server-'));
  if (user.uid !== undefined) fs.chownSync(folder, user.uid, user.gid);
  // A file, as a pipe would fill while a test waits in spawnSync.
  const logPath = path.join(folder, 'log');
  const [output, input] = [fs.openSync(logPath, 'a'), fs.openSync(logPath, 'r')];
  const guardian = spawn('sh', ['-c', GUARDIAN, 'guardian', folder, signal, script], {
    ...user,
    cwd: folder,
    detached: true,
    env: { PATH: process.env.PATH, LC_ALL: 'C', HOST, PORT: port, ...variables },
    stdio: ['pipe', output, output],
  });
  fs.closeSync(output);
  const exit = once(guardian, 'exit');
  const stop = async () => {
    guardian.ref();
    guardian.stdin.destroy();
    await exit;
  };

  let log = '';
  const deadline = Date.now() + START_TIMEOUT_MS;
  try {
    for (let hasEnded = false; !hasEnded && Date.now() < deadline;) {
      hasEnded = await Promise.race([exit.then(() => true), setTimeout(20, false)]);
      log += fs.readFileSync(input, 'utf8');
      if (hasEnded || !/ready to accept connections/i.test(log)) continue;
      // A test that never calls stop still ends.
      guardian.unref();
      guardian.stdin.unref();
      return { port, folder, stop };
    }
  } finally {
    fs.closeSync(input);
  }
  await stop();
  throw new Error(`The server did not start. \`tools/install-packages test\` installs it.\n${log}`);
}

/** Another process may take a free port before the server does. */
async function start(settings, triesLeft = PORT_TRIES) {
  try {
    return await launch(settings);
  } catch (error) {
    if (triesLeft === 1 || !error.message.includes('Address already in use')) throw error;
    return start(settings, triesLeft - 1);
  }
}

/** Debian keeps the programs off PATH, in a folder for each version. */
function postgresPath() {
  const root = '/usr/lib/postgresql';
  const versions = fs.existsSync(root) ? fs.readdirSync(root).sort((a, b) => b - a) : [];
  return [...versions.map((version) => `${root}/${version}/bin`), process.env.PATH].join(':');
}

/** A new cluster, whose one user needs a SCRAM password. */
export async function startPostgres() {
  const login = { PGUSER: 'app', PGPASSWORD: randomBytes(12).toString('hex') };
  const server = await start({
    variables: { ...login, PATH: postgresPath() },
    signal: 'QUIT',
    script: `
      echo "$PGPASSWORD" >password
      initdb -D data -U "$PGUSER" --pwfile=password --auth=scram-sha-256 -E UTF8 --no-sync
      exec postgres -D data -h "$HOST" -p "$PORT" -k '' -c fsync=off -c shared_buffers=16MB`,
  });
  const env = { ...login, PGHOST: HOST, PGPORT: `${server.port}`, PGDATABASE: 'postgres' };
  return { ...server, env };
}

/** An empty server that saves nothing. */
export async function startRedis() {
  const server = await start({
    signal: 'TERM',
    // Redis is one program that acts by its name. Debian's redis-server package adds only that
    // name and a system service, so the tests need no more than redis-tools.
    script: `
      ln -s "$(command -v redis-check-rdb)" redis-server
      exec ./redis-server --bind "$HOST" --port "$PORT" --save ''`,
  });
  return { ...server, env: { REDIS_HOST: HOST, REDIS_PORT: `${server.port}` } };
}
