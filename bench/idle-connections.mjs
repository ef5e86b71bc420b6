// Prints the memory that a server takes to hold many idle keep-alive connections, on each runtime.
// usage: node bench/idle-connections.mjs NAME='COMMAND'...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';

const CONNECTIONS = 10_000;
const AT_ONCE = 100;
const SERVER = fileURLToPath(new URL('workloads/http-hello.server.js', import.meta.url));
// The workload's connections would otherwise time out after five seconds.
const PROGRAM = `
  const http = require('http');
  const { createServer } = http;
  http.createServer = (listener) => createServer({ keepAliveTimeout: 600000 }, listener);
  require(${JSON.stringify(SERVER)});`;

function residentMb(pid) {
  return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
}

async function openAndAsk(port) {
  const socket = connect(port, '127.0.0.1');
  socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
  await once(socket, 'data');
  return socket;
}

async function measure(command) {
  const [file, ...args] = command.split(' ');
  const server = spawn(file, [...args, '-e', PROGRAM], { stdio: ['ignore', 'pipe', 'inherit'] });
  const sockets = [];
  try {
    const port = Number(await once(server.stdout, 'data'));
    const before = residentMb(server.pid);
    while (sockets.length < CONNECTIONS) {
      sockets.push(...(await Promise.all(Array.from({ length: AT_ONCE }, () => openAndAsk(port)))));
    }
    if (sockets.some((socket) => socket.destroyed)) throw new Error('a connection was closed');
    return [before, residentMb(server.pid)];
  } finally {
    for (const socket of sockets) socket.resetAndDestroy();
    server.kill();
  }
}

console.log(`| runtime | MB with none | MB with ${CONNECTIONS} |\n|---|---|---|`);
for (const pair of process.argv.slice(2)) {
  const [name, command] = pair.split(/=(.*)/);
  const sizes = await measure(command);
  console.log(`| ${name} | ${sizes.map((size) => size.toFixed(0)).join(' | ')} |`);
}
