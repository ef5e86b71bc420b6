'use strict';
// exec and execFile: a child whose output is collected.

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const { errorName } = require('internal/system_errors');
const { clearTimeout, setTimeout } = require('internal/timers');
const { spawn } = require('internal/child_process/child');
const {
  readExecFileArguments,
  readLimits,
  readShellOptions,
} = require('internal/child_process/options');

/**
 * @param {any} stream missing if the process is out of descriptors
 * @param {string | null} encoding
 * @param {number} room in bytes
 * @param {() => void} onOverflow
 * @returns {() => string | Uint8Array} gives what has come so far
 */
function collect(stream, encoding, room, onOverflow) {
  /** @type {any[]} */
  const chunks = [];
  if (encoding) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {any} */ chunk) => {
    const size = room === Infinity ? 0 : Buffer.byteLength(chunk, stream.readableEncoding);
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/** @param {string} name */
const overflowOf = (name) =>
  codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);

/**
 * @param {any} child
 * @param {string} cmd
 * @param {ReturnType<typeof readLimits> & { encoding: string | null }} settings
 * @param {Function | undefined} callback
 */
function supervise(child, cmd, { timeout, maxBuffer, killSignal, encoding }, callback) {
  /** @type {Error | null} */
  let error = null;
  let wasKilled = false;
  let isOver = false;
  const closePipes = () => [child.stdout, child.stderr].forEach((stream) => stream?.destroy());
  const kill = () => {
    closePipes();
    wasKilled = true;
    child.kill(killSignal);
  };
  const timer = timeout > 0 ? setTimeout(kill, timeout) : undefined;
  const outputs = ['stdout', 'stderr'].map((name) =>
    collect(child[name], encoding, maxBuffer, () => {
      error = overflowOf(name);
      kill();
    }),
  );

  /** @param {number | null} [code] @param {string | null} [signal] */
  function report(code, signal) {
    if (isOver) return;
    isOver = true;
    clearTimeout(timer);
    if (!callback) return;
    const [stdout, stderr] = outputs.map((output) => output());
    if (!error && code !== 0) {
      error = Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), {
        code: code && code < 0 ? errorName(code) : code,
        killed: child.killed || wasKilled,
        signal,
      });
    }
    callback(error && Object.assign(error, { cmd }), stdout, stderr);
  }

  child.on('close', report);
  child.on('error', (/** @type {Error} */ failure) => {
    error = failure;
    closePipes();
    report();
  });
}

/** @param {unknown} file @param {unknown} [args] @param {unknown} [options] @param {unknown} [callback] */
function execFile(file, args, options, callback) {
  const given = readExecFileArguments(args, options, callback);
  const limits = readLimits(given.options);
  const { encoding, cwd, env, gid, uid, shell, signal } = { encoding: 'utf8', ...given.options };
  const child = spawn(file, given.args, { cwd, env, gid, uid, shell, signal });
  const settings = { ...limits, encoding: Buffer.isEncoding(encoding) ? encoding : null };
  supervise(child, [file, ...given.args].join(' '), settings, given.callback);
  return child;
}

/** @param {unknown} command @param {unknown} [options] @param {unknown} [callback] */
function exec(command, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  return execFile(command, readShellOptions(command, options), callback);
}

for (const run of /** @type {Function[]} */ ([exec, execFile])) {
  /** @param {unknown[]} args */
  const value = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {Error | null} error @param {unknown} stdout @param {unknown} stderr */
    const settle = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...args, settle) });
  };
  Object.defineProperty(value, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value });
}

module.exports = { exec, execFile };
