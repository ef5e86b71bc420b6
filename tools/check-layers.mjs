// Keeps the layers of docs/architecture.md: fails if a C file includes, or a module of lib/ requires,
// what its layer must not know.
import fs from 'node:fs';
import path from 'node:path';
import { problemsOfLib } from './lib-layers.mjs';

const ENGINE = /^(JavaScriptCore|jsc)\//;
const LIBRARY = /^(ares|sqlite3|glib|gio|jansson|llhttp|openssl|unicode|zlib|brotli)\b/;

/** The other folders whose headers each may include; "rondo" is the loop's interface. */
const MAY_INCLUDE = {
  cli: [
    'explore',
    'explore/inside',
    'report',
    'runtime',
    'schedule',
    'compare',
    'doctor',
    'doctor/report',
    'record',
    'trace',
    'trace/report',
  ],
  explore: ['record', 'report', 'schedule'],
  'explore/inside': ['record', 'schedule', 'runtime', 'engine', 'rondo'],
  compare: ['record', 'trace/report', 'report'],
  'trace/report': ['record', 'trace', 'report'],
  'doctor/report': ['doctor', 'record', 'report'],
  report: ['record'],
  trace: ['record', 'schedule', 'runtime', 'engine', 'rondo'],
  doctor: ['record', 'runtime', 'engine', 'rondo'],
  napi: ['record', 'bindings', 'runtime', 'engine', 'rondo'],
  bindings: ['record', 'source', 'runtime', 'engine', 'rondo'],
  runtime: ['record', 'engine', 'rondo'],
  record: ['engine', 'rondo'],
  engine: [],
  source: [],
  schedule: ['record', 'report', 'rondo'],
  loop: ['rondo'],
};
/** These must not reach the engine's interface even through another folder's header. */
const WITHOUT_ENGINE = [
  'compare',
  'trace/report',
  'doctor/report',
  'explore',
  'report',
  'schedule',
  'source',
  'loop',
];

const src = path.join(process.argv[2] ?? '.', 'src');

/** A tool's report is a layer of its own, and so is the part of explore that runs in the program. */
function layerOf(file) {
  const [folder, inner] = path.relative(src, file).split(path.sep);
  return ['report', 'inside'].includes(inner) ? `${folder}/${inner}` : folder;
}

function includesOf(file) {
  const lines = fs.readFileSync(file, 'utf8').matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm);
  return [...lines].map(([, name]) => {
    const own = [path.dirname(file), src].map((base) => path.join(base, name)).find(fs.existsSync);
    if (/^(rondo\/|loop\/embedding\.h$)/.test(name)) return { name, layer: 'rondo' };
    return { name, own, layer: own && layerOf(own) };
  });
}

function reachesEngine(file, seen = new Set()) {
  if (seen.has(file)) return false;
  seen.add(file);
  return (
    layerOf(file) === 'engine' ||
    includesOf(file).some(({ own }) => own && reachesEngine(own, seen))
  );
}

function problemOf(from, { name, own, layer }) {
  if (ENGINE.test(name) && from !== 'engine') return 'only src/engine/ includes the engine';
  if (LIBRARY.test(name) && from === 'loop') return 'the loop needs libc alone';
  if (layer && layer !== from && !MAY_INCLUDE[from]?.includes(layer))
    return `src/${from}/ must not know ${layer}`;
  if (own && WITHOUT_ENGINE.includes(from) && reachesEngine(own))
    return `it leads src/${from}/ to the engine`;
}

for (const name of fs
  .readdirSync(src, { recursive: true })
  .filter((file) => /\.[ch]$/.test(file))) {
  const file = path.join(src, name);
  for (const include of includesOf(file)) {
    const problem = problemOf(layerOf(file), include);
    if (!problem) continue;
    console.error(`${file} includes ${include.name}: ${problem}`);
    process.exitCode = 1;
  }
}

for (const problem of problemsOfLib(path.join(src, '../lib'))) {
  console.error(problem);
  process.exitCode = 1;
}
