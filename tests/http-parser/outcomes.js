// Prints what a server or a client makes of each message, a line for each level of validation.
// Usage: outcomes.js MUTATIONS [SEED [every-cut]]. Compare two runtimes with diff.
const http = require('http');
const { Duplex } = require('stream');
const { TABLE, mutations } = require('./messages.js');

const LEVELS = {
  strict: {},
  relaxed: { httpValidation: 'relaxed' },
  insecure: { insecureHTTPParser: true },
};
const turn = () => new Promise(setImmediate);

function record(seen, message) {
  const { method, url, statusCode, statusMessage, httpVersion, rawHeaders } = message;
  const entry = [method ?? statusCode, url || statusMessage, httpVersion, rawHeaders.join('|'), ''];
  seen.push(entry);
  message.on('error', () => {});
  // Taken as it is pushed, since a fault drops what the stream still holds.
  message.push = (chunk) => {
    if (chunk) entry[4] += chunk.toString('latin1');
    else entry.push(`end ${message.rawTrailers.join('|')}`);
    return true;
  };
}

const READERS = {
  request(socket, options, seen, stop) {
    const server = http.createServer({ ...options, requireHostHeader: false }, (request) => {
      record(seen, request);
    });
    server.on('connect', () => stop('tunnel')).on('clientError', (error) => stop(error.code));
    server.emit('connection', socket);
  },
  response(socket, options, seen, stop) {
    http
      .get({ ...options, createConnection: () => socket }, (response) => record(seen, response))
      .on('information', ({ statusCode }) => seen.push(statusCode))
      .on('upgrade', () => stop('upgrade'))
      .on('error', (error) => stop(error.code));
  },
};

async function outcome(kind, options, pieces) {
  const socket = new Duplex({ read() {}, write: (chunk, encoding, done) => done() });
  const seen = [];
  let end;
  READERS[kind](socket, options, seen, (why) => (end ??= why));
  await turn();
  // What follows a whole response is an error only if it comes in the same read.
  const isAnswered = () => kind === 'response' && seen.some((entry) => entry[5]);
  for (const piece of pieces) {
    if (!end && !isAnswered()) socket.emit('data', Buffer.from(piece, 'latin1'));
  }
  const result = JSON.stringify([...seen, isAnswered() ? 'answered' : (end ?? 'waits')]);
  socket.destroy();
  return result;
}

async function main([count = 0, seed = 1, everyCut]) {
  for (const kind of ['request', 'response']) {
    for (const text of [...TABLE[kind], ...mutations(kind, Number(count), Number(seed))]) {
      const cuts = [[text], [...text]];
      for (let at = 1; everyCut && at < text.length; at++) {
        cuts.push([text.slice(0, at), text.slice(at)]);
      }
      for (const [level, options] of Object.entries(LEVELS)) {
        // Node 26.10 never returns from a NUL in a relaxed value.
        if (level === 'relaxed' && text.includes('\0')) continue;
        const all = await Promise.all(cuts.map((pieces) => outcome(kind, options, pieces)));
        console.log(level, JSON.stringify(text), '=>', [...new Set(all)].join(' or '));
      }
    }
  }
}

main(process.argv.slice(2));
