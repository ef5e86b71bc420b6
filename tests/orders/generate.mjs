// Seeded programs whose order is left to luck: a few timers, file requests and loopback replies.
import fs from 'node:fs';
import { randomFrom } from '../random/generate.mjs';

const KINDS = [
  (body) => `setTimeout(() => {${body}}, 1);`,
  (body) => `setTimeout(() => {${body}}, 4);`,
  (body) => `setImmediate(() => {${body}});`,
  (body) => `process.nextTick(() => {${body}});`,
  (body) => `fs.access(__filename, () => {${body}});`,
  (body) => `fs.readFile(__filename, () => {${body}});`,
  (body) => `fs.promises.access(__filename).then(() => {${body}});`,
  (body) => `reply(() => {${body}});`,
];

const PRELUDE = `const fs = require('fs');
const net = require('net');
const say = (id) => fs.writeSync(1, id + '\\n');
function reply(callback) {
  const server = net.createServer((socket) => socket.end('x')).listen(0, () => {
    net.connect(server.address().port, '127.0.0.1').on('data', callback).on('end', () => server.close());
  });
}
`;

function generate(seed) {
  const random = randomFrom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const steps = [{ children: [] }];
  for (let id = 1, count = 3 + below(2); id <= count; id++) {
    const step = { id, kind: KINDS[below(KINDS.length)], children: [] };
    steps[id <= 2 ? 0 : below(id)].children.push(step);
    steps.push(step);
  }
  const render = ({ id, kind, children }) => kind(`say(${id}); ${children.map(render).join(' ')}`);
  return PRELUDE + steps[0].children.map(render).join('\n');
}

export const CLASSICS = ['phase-order', 'four-queues'];

/** A name is a seed, or one of the classics. */
export const sourceOf = (name) =>
  CLASSICS.includes(name)
    ? fs.readFileSync(new URL(`../conformance/classics/${name}.js`, import.meta.url), 'utf8')
    : generate(Number(name));
