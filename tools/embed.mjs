// Packs lib/, viewer/ and the npm packages in package.json's "dependencies" into an assembly file.
// src/runtime/embedded.c reads the table that it defines.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { JSDOM_OPTIONS, JSDOM_PARTS, adaptJsdom } from './embed-jsdom.mjs';
import { dropIdleNaming } from './embed-names.mjs';
import { adaptUndici } from './embed-undici.mjs';
import { readLessons } from './lessons.mjs';
import { licencesOf, packageFoldersOf } from './licences.mjs';
import { doctorPage, playPage, viewerPage } from './viewer-page.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const [outDir, editSource] = process.argv.slice(2);
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

function ownModules(folder = '') {
  return fs
    .readdirSync(path.join(root, 'lib', folder), { withFileTypes: true })
    .flatMap((entry) => {
      const name = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) return ownModules(name);
      return name.endsWith('.js') ? [[name.slice(0, -3), read(root, 'lib', name)]] : [];
    });
}

/** Each require('npm:SPECIFIER') in lib/ becomes one module. */
function wantedPackages(modules) {
  const calls = modules.flatMap(([, text]) => [...text.matchAll(/require\('npm:([^']+)'\)/g)]);
  return [...new Set(calls.map((call) => call[1]))];
}

/** Modules of ours that a package gets in place of what it requires. Each says why. */
const STAND_INS = {
  'acorn-import-phases': { acorn: 'npm:acorn' },
  amaro: { util: 'internal/text_coding' },
  'whatwg-url': { tr46: 'internal/url/idna', './encoding': 'internal/url/utf8' },
  undici: {
    'node:assert': 'internal/fetch/assert',
    'node:crypto': 'internal/fetch/crypto',
    'node:worker_threads': 'internal/clone/uncloneable',
    './client-h2.js': 'internal/fetch/http2',
  },
};

/** An entry that has a getter for each of these files of a package, which runs the file. */
function entryOfParts(name, files, packages = []) {
  const getter = (key, specifier) => `get '${key}'() { return require('${specifier}'); }`;
  const getters = [
    ...files.map((file) => getter(file, `./${file}`)),
    ...packages.map((other) => getter(other, other)),
  ];
  const resolveDir = path.join(root, 'node_modules', name);
  const contents = `module.exports = { ${getters.join()} };`;
  return { entryPoints: undefined, stdin: { contents, resolveDir } };
}

const NODE_GLOBALS = [
  ...['Buffer', 'global', 'process'],
  ...['setImmediate', 'clearImmediate', 'setTimeout', 'clearTimeout'],
];

/** What a package needs of esbuild beyond the usual. */
const BUILD_OPTIONS = {
  jsdom: { ...entryOfParts('jsdom', JSDOM_PARTS, ['cssstyle', 'parse5']), ...JSDOM_OPTIONS },
  undici: {
    ...entryOfParts('undici', [
      'lib/api/api-connect',
      'lib/dispatcher/client-h2',
      'lib/dispatcher/dispatcher',
      'lib/dispatcher/env-http-proxy-agent',
      'lib/global',
      'lib/web/fetch',
      'lib/web/fetch/formdata',
      'lib/web/fetch/headers',
      'lib/web/fetch/request',
      'lib/web/fetch/response',
      'lib/web/websocket/events',
      'lib/web/websocket/websocket',
    ]),
    define: {
      // It makes the User-Agent that of Node's fetch.
      __UNDICI_IS_NODE__: 'true',
      ...Object.fromEntries(NODE_GLOBALS.map((name) => [name, `$host.${name}`])),
    },
    banner: { js: "'use strict';const $host=require('internal/fetch/host');" },
    keepNames: true,
  },
};

/** WebAssembly that packages hold in base64, by id. As bytes it is smaller and needs no parsing. */
const binaries = new Map();

function takeAmaroBinary(build) {
  build.onLoad({ filter: /amaro.dist.index\.js$/ }, ({ path: file }) => {
    const source = read(file);
    const [decoding, base64] = /\w+\.from\("(AGFzbQ[^"]+)", "base64"\)/.exec(source);
    binaries.set('wasm:amaro', Buffer.from(base64, 'base64'));
    return { contents: source.replace(decoding, 'binding("builtins").bytes("wasm:amaro")') };
  });
}

async function bundle(specifier, ownIds) {
  // A package gets our module where it asks for a polyfill of one, as in require('process/').
  const preferOwn = (build) =>
    build.onResolve({ filter: /^[^.]/ }, ({ path: wanted, kind }) => {
      const id = wanted.replace(/^node:|\/$/g, '');
      const isOwn = kind !== 'entry-point' && (wanted.startsWith('node:') || ownIds.has(id));
      return isOwn ? { path: id, external: true } : undefined;
    });
  const standIns = STAND_INS[specifier.split('/')[0]] ?? {};
  const useStandIns = (build) =>
    build.onResolve({ filter: /./ }, ({ path: wanted }) =>
      Object.hasOwn(standIns, wanted) ? { path: standIns[wanted], external: true } : undefined,
    );
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [createRequire(import.meta.url).resolve(specifier)],
    plugins: [
      { name: 'stand-ins', setup: useStandIns },
      { name: 'jsdom', setup: adaptJsdom },
      { name: 'undici', setup: adaptUndici },
      { name: 'amaro-binary', setup: takeAmaroBinary },
      { name: 'prefer-own', setup: preferOwn },
    ],
    bundle: true,
    format: 'cjs',
    platform: 'node',
    minifyWhitespace: true,
    legalComments: 'none',
    metafile: true,
    write: false,
    ...BUILD_OPTIONS[specifier],
  });
  const [{ text }] = outputFiles;
  const folders = packageFoldersOf(metafile);
  return { text: specifier === 'undici' ? dropIdleNaming(text) : text, folders };
}

/** Changes with the code whose results src/bindings/cache*.c keep. */
function parserVersion(modules) {
  const makers =
    /^(internal\/(probes\/|source\/|doctor\/\w*probes)|npm:acorn|npm:amaro|npm:cjs-module)/;
  const texts = modules.filter(([id]) => makers.test(id)).flat();
  const hash = createHash('sha256').update(texts.join('\0'));
  const scanner = path.join(root, 'src/source');
  for (const name of fs.readdirSync(scanner).sort()) hash.update(read(scanner, name));
  binaries.forEach((bytes) => hash.update(bytes));
  return hash.digest('hex').slice(0, 16);
}

/** They get the edits that a program gets, so that a context crosses their awaits too. */
function asFunctions(modules) {
  // The wrapper shares the first line, so that positions in a stack are those of the file.
  const head = '(function (exports, require, module, binding) {';
  const input = modules.map(([, text]) => `${head}${text}\n})\0`).join('');
  const edited = execFileSync(editSource, { input, encoding: 'utf8', maxBuffer: Infinity });
  const names = `const{$rondo$,$async$}=require('internal/source/runtime');`;
  const serve = (text) => text.replace(/^.*?\{(\s*(['"])use strict\2;)?/, (start) => start + names);
  const texts = edited.split('\0').map((text) => (text.includes('\v\v') ? serve(text) : text));
  return modules.map(([id], i) => [id, texts[i]]);
}

/** What most programs load first. Side by side, these take fewer page faults. */
const FIRST_LOADED = new Set([
  'console',
  ...`boot builtins console/outputs context/awaits context/context context/intrinsics
    error_constructors esm/evaluate esm/graph esm/load esm/loader esm/records esm/resolve
    esm/translate file_url globals immediates lazy main modules/commonjs modules/files
    modules/node_names modules/package_json modules/resolve realm_fixes record/hooks
    source/built_ins source/functions source/module_shape source/pipeline source/runtime
    source/scripts tasks ticks timers`
    .split(/\s+/)
    .map((name) => `internal/${name}`),
]);

function assemble(entries) {
  const quote = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const blobFile = path.join(outDir, 'texts.bin');
  const chunks = [];
  let offset = 0;
  const place = (text) => {
    chunks.push(Buffer.concat([Buffer.from(text), Buffer.of(0)]));
    offset += chunks.at(-1).length;
    return offset - chunks.at(-1).length;
  };
  // The ids lie together, so that a look-up touches few pages. Offsets need no relocation.
  const ids = entries.map(([id]) => place(id));
  const first = entries.map(([id, text]) => (FIRST_LOADED.has(id) ? place(text) : undefined));
  const rows = entries.map(
    ([, text], i) => `.long ${ids[i]}, ${first[i] ?? place(text)}, ${Buffer.byteLength(text)}`,
  );
  fs.writeFileSync(blobFile, Buffer.concat(chunks));
  return `.section embedded,"a"
.globl embedded_count, embedded_rows, embedded_texts
.balign 4
embedded_count: .long ${rows.length}
embedded_rows:
${rows.join('\n')}
embedded_texts: .incbin ${quote(blobFile)}
.section .note.GNU-stack,"",%progbits
`;
}

const modules = ownModules();
const ownIds = new Set(modules.map(([id]) => id));
// amaro keeps the licence of swc, which it is built from, in a folder of its own.
const packageFolders = new Set(['node_modules/amaro/dist']);
for (const specifier of wantedPackages(modules)) {
  const { text, folders } = await bundle(specifier, ownIds);
  modules.push([`npm:${specifier}`, text]);
  folders.forEach((folder) => packageFolders.add(folder));
}

const entries = [...asFunctions(modules), ...binaries];
const viewer = await viewerPage();
const doctor = await doctorPage();
entries.push(['text:viewer', viewer.text], ['text:doctor-page', doctor.text]);
const play = await playPage();
entries.push(['text:play', play.text], ['text:lessons', JSON.stringify(readLessons())]);
const pageFolders = [viewer, doctor, play].flatMap(({ folders }) => folders);
const licences = licencesOf([...packageFolders, ...pageFolders]);
entries.push(['text:licences', licences]);
entries.push(['text:parser-version', parserVersion(modules)]);
entries.sort(([a], [b]) => (a < b ? -1 : 1));

fs.mkdirSync(outDir, { recursive: true });
fs.writeFileSync(path.join(outDir, 'licences.txt'), licences);
fs.writeFileSync(path.join(outDir, 'table.S'), assemble(entries));
