'use strict';
// One command of rondo's in a child, of which nothing is left afterwards.

const { Buffer } = require('buffer');
const process = require('process');
const { clearTimeout, setTimeout } = require('timers');
const { spawn } = require('internal/child_process/child');
const { outputBytes } = require('internal/play/limits');

/** A tool that is asked to stop first writes the end of its trace. */
const GRACE_MS = 10_000;

/** @typedef {{ cwd: string, env: Record<string, string | undefined>, signal: { aborted: boolean, throwIfAborted(): void, addEventListener: Listen, removeEventListener: Listen } }} Setting */
/** @typedef {(type: 'abort', listener: () => void) => void} Listen */
/** @typedef {{ status: number | null, output: string, errors: string, hasFlooded: boolean }} Ended */

/** @param {string[]} args @param {Setting} setting @returns {Promise<Ended>} */
async function runRondo(args, { cwd, env, signal }) {
  signal.throwIfAborted();
  // In a session of its own, it cannot reach the server's terminal or signal its group.
  const options = { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] };
  const { execPath } = process;
  const child = spawn(execPath, ['play', '--kept', execPath, ...args], options);

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let killer;
  function stop() {
    if (killer !== undefined) return;
    child.kill('SIGTERM');
    killer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  }
  signal.addEventListener('abort', stop);

  let room = outputBytes;
  const [output, errors] = [child.stdout, child.stderr].map((stream) => {
    /** @type {Uint8Array[]} */
    const chunks = [];
    stream?.on('data', (/** @type {Uint8Array} */ chunk) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop();
    });
    return () => Buffer.concat(chunks).toString();
  });

  try {
    // The keeper holds the pipes until it has swept up.
    const status = await new Promise((resolve, reject) => {
      child.on('close', resolve).on('error', reject);
    });
    signal.throwIfAborted();
    return { status, output: output(), errors: errors(), hasFlooded: room < 0 };
  } finally {
    clearTimeout(killer);
    signal.removeEventListener('abort', stop);
  }
}

module.exports = { runRondo };
