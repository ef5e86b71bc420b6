// The layers of lib/, and the check that tools/check-layers.mjs makes of them.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'acorn';

/**
 * Lowest first. A name stands for a module and its folder, public or under internal/, and the longest
 * name that fits a file decides.
 */
const LAYERS = {
  base: `builtins descriptors encodings errors excerpt file_url handle inherit late_handlers lazy
    record/hooks signal_numbers source/functions system_errors util/types validate`,
  language: `call_site context error_constructors json_errors probes promise_finally realm_fixes
    locale_formats locale_layouts regexp_guard
    record rejections source stack`,
  core: `async_hooks collector context/async_hook context/async_resource context/causes
    context/listeners context/promise_resources context/resources context/storage
    context/watched_promise
    diagnostics diagnostics_channel events fatal_error immediates inspect lifecycle luck path process
    tasks ticks timers util virtual_time web worker/atomics`,
  data: `buffer clone console perf perf_hooks punycode querystring serialization stream string_decoder
    text_coding url web_streams zlib`,
  system: `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server assert
    child_process cluster constants crypto dgram dns domain fetch fs http http2 https inspector
    messaging net os readline sea stream/descriptor_output stream_handle sys tls trace_events tty v8
    sqlite web/navigator web_assembly`,
  loading: 'addon_operations addons esm loader_hooks module modules vm worker worker_threads',
  programs:
    'boot browser doctor globals main play record/origins repl runners test trace warm_start',
};

/**
 * What Node's API ties to a higher layer: `process.stdin` is a socket, an error shows a value, a key
 * can be cloned. These alone may reach up, and only inside a function, so never while they load.
 */
const MAY_REACH_UP = {
  clone: 'crypto messaging',
  collector: 'perf',
  crypto: 'worker_threads',
  errors: 'util',
  file_url: 'url',
  lifecycle: 'worker',
  'modules/evaluate': 'repl',
  perf: 'messaging',
  process: 'buffer console crypto fs module modules net os stream tls tty zlib',
  'process/report': 'worker_threads',
  'process/sync_io': 'perf',
  rejections: 'lifecycle process util',
  signal_numbers: 'util',
  source: 'buffer esm process url',
  'source/functions': 'source stack',
  util: 'assert',
  'web/navigator': 'worker_threads',
  'util/types': 'crypto esm',
};

const wordsOf = (text) => text.split(/\s+/);
const fits = (id, name) => `${id.replace(/^internal\//, '')}/`.startsWith(`${name}/`);

const NAMES = Object.entries(LAYERS)
  .flatMap(([layer, names], rank) => wordsOf(names).map((name) => ({ name, layer, rank })))
  .sort((a, b) => b.name.length - a.name.length);

const placeOf = (id) => NAMES.find(({ name }) => fits(id, name));

const mayReachUp = (from, to) =>
  Object.entries(MAY_REACH_UP).some(
    ([name, targets]) => fits(from, name) && wordsOf(targets).some((target) => fits(to, target)),
  );

function* requiresIn(node, isAtLoad = true) {
  const id = /^require(Builtin)?$/.test(node.callee?.name) && node.arguments[0]?.value;
  if (typeof id === 'string' && !id.startsWith('npm:')) yield { id, isAtLoad };
  for (const child of Object.values(node).flat())
    if (child?.type) yield* requiresIn(child, isAtLoad && !node.type.includes('Function'));
}

function* circlesAtLoad(graph) {
  const finished = new Set();
  function* visit(id, trail) {
    if (trail.includes(id)) yield [...trail.slice(trail.indexOf(id)), id].join(' -> ');
    if (trail.includes(id) || finished.has(id)) return;
    for (const next of graph.get(id) ?? [])
      if (next.isAtLoad) yield* visit(next.id, [...trail, id]);
    finished.add(id);
  }
  for (const id of graph.keys()) yield* visit(id, []);
}

export function* problemsOfLib(lib) {
  const files = fs.readdirSync(lib, { recursive: true }).filter((name) => name.endsWith('.js'));
  const read = (name) => fs.readFileSync(path.join(lib, name), 'utf8');
  const options = { ecmaVersion: 'latest', sourceType: 'commonjs' };
  const graph = new Map(
    files.map((name) => [
      name.slice(0, -'.js'.length),
      [...requiresIn(parse(read(name), options))],
    ]),
  );
  for (const [from, requires] of graph) {
    const own = placeOf(from);
    if (own === undefined) yield `lib/${from}.js is in no layer: add it to tools/lib-layers.mjs`;
    for (const { id, isAtLoad } of requires) {
      const other = placeOf(id);
      if (other?.rank > own?.rank && (isAtLoad || !mayReachUp(from, id)))
        yield `lib/${from}.js requires ${id}: ${own.layer} must not know ${other.layer}`;
    }
  }
  for (const circle of circlesAtLoad(graph)) yield `these load each other: ${circle}`;
}
