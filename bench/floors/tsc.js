// Runs TypeScript's own compiler on the bare engine, with the least of Node that it needs.
// usage: bench-bare-engine tsc.js TYPESCRIPT/bin/tsc --project ABSOLUTE-PATH
/* global host */
const compiler = host.args[1].replace(/bin\/tsc$/, 'lib/_tsc.js');

const builtins = {
  fs: {
    // The compiler only calls toString on the result, so a string serves as a Buffer.
    readFileSync: host.read,
    statSync: (path) => ({
      isFile: () => host.is(path, 'file'),
      isDirectory: () => host.is(path, 'directory'),
    }),
    realpathSync: (path) => path,
    openSync: (path) => path,
    writeSync: (path, text) => host.write(path, text),
    closeSync() {},
  },
  os: { platform: () => 'linux', EOL: '\n' },
};

let status;
Object.assign(globalThis, {
  setTimeout: undefined,
  clearTimeout: undefined,
  process: {
    argv: host.args,
    env: {},
    platform: 'linux',
    // The compiler tells Node by this, and never calls it.
    nextTick: true,
    cwd: () => '/',
    stdout: { write: host.print },
    exit: (code) => (status = code),
  },
});
host.compile(compiler, 'require, __filename')((id) => builtins[id], compiler);
if (status !== 0) throw new Error(`tsc ended with status ${status}`);
