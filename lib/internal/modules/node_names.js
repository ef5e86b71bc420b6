'use strict';
// The names of Node's built-in modules. Those that rondo lacks are here too, so that asking for one
// says so, and never finds a package of that name.

const bare =
  '_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _tls_common ' +
  '_tls_wrap assert assert/strict async_hooks buffer child_process cluster console constants ' +
  'crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http http2 ' +
  'https inspector inspector/promises module net os path path/posix path/win32 perf_hooks ' +
  'process punycode querystring readline readline/promises repl stream stream/consumers ' +
  'stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty ' +
  'url util util/types v8 vm wasi worker_threads zlib';
const prefixedOnly = ['node:ffi', 'node:sea', 'node:sqlite', 'node:test', 'node:test/reporters'];

const builtinModules = [...bare.split(' '), ...prefixedOnly];

/** @param {unknown} name */
const isBuiltin = (name) =>
  typeof name === 'string' &&
  (builtinModules.includes(name) ||
    (name.startsWith('node:') && !name.includes(':', 5) && builtinModules.includes(name.slice(5))));

module.exports = { builtinModules, isBuiltin };
