'use strict';
// Who holds each Web Lock, and who waits for it. The main thread keeps this for all threads.

/** @typedef {{ name: string, mode: string, clientId: string, ifAvailable: boolean, steal: boolean }} Request */
/** @typedef {'granted' | 'unavailable' | 'stolen'} News */
/** @typedef {Request & { tell: (news: News) => void, isHeld: boolean }} Claim */

/** By name, the holders and then those who wait. @type {Map<string, Claim[]>} */
const lines = new Map();

/** @param {Claim[]} line @param {number} place @param {string} mode */
const mayHold = (line, place, mode) =>
  place === 0 || (mode === 'shared' && line[place - 1].isHeld && line[0].mode === 'shared');

/** @param {string} name @param {Claim[]} line */
function setLine(name, line) {
  if (line.length === 0) lines.delete(name);
  else lines.set(name, line);
  for (const [place, claim] of line.entries()) {
    if (claim.isHeld) continue;
    if (!mayHold(line, place, claim.mode)) break;
    claim.isHeld = true;
    claim.tell('granted');
  }
}

/** @param {Request} request @param {Claim['tell']} tell @returns {() => void} gives up the lock, or the wait */
function claimLock(request, tell) {
  const { name, mode } = request;
  const claim = { ...request, tell, isHeld: false };
  const line = lines.get(name) ?? [];
  if (request.steal) {
    for (const other of line) if (other.isHeld) other.tell('stolen');
    setLine(name, [claim, ...line.filter(({ isHeld }) => !isHeld)]);
  } else if (request.ifAvailable && !mayHold(line, line.length, mode)) tell('unavailable');
  else setLine(name, [...line, claim]);
  return () => setLine(name, lines.get(name)?.filter((other) => other !== claim) ?? []);
}

function snapshot() {
  const claims = [...lines.values()].flat();
  const listed = (/** @type {boolean} */ held) =>
    claims
      .filter(({ isHeld }) => isHeld === held)
      .map(({ name, mode, clientId }) => ({ name, mode, clientId }));
  return { held: listed(true), pending: listed(false) };
}

/** A worker's port closes when it ends, which frees its locks. @param {import('internal/messaging/port').Port} port */
function serve(port) {
  const request = require('internal/messaging/port').receiveMessageOnPort(port)?.message;
  if (request === 'query') {
    port.postMessage(snapshot());
    return port.close();
  }
  const release = claimLock(request, (news) => port.postMessage(news));
  port.on('close', release).on('message', () => {
    release();
    port.close();
  });
  port.unref();
}

module.exports = { claimLock, serve, snapshot };
