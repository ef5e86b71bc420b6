// How jsdom is bundled: its nodes and its parser, without its window, network, events or scripts.
// jsdom is used because it follows the standards' steps for custom elements and default actions, is
// tested against the web platform's tests, and has a parser that can stop at a script.
import fs from 'node:fs';
import path from 'node:path';
import names from '../lib/internal/browser/dom/names.js';

const OURS = 'internal/browser/dom/stand_ins';

const LEFT_OUT = [
  'AbortSignal',
  'Window',
  'html-encoding-sniffer',
  'style-rules',
  'tough-cookie',
  'vm',
  'whatwg-encoding',
];

/** By the last part of what jsdom requires, our module that it gets. Each says why. */
const STAND_INS = {
  // jsdom goes on without it, once requiring it has failed.
  canvas: 'canvas',
  'create-event-accessor': `${OURS}/handlers`,
  DOMException: `${OURS}/dom_exception`,
  'ElementCSSInlineStyle-impl': `${OURS}/inline_style`,
  'Event-impl': `${OURS}/event`,
  'EventTarget-impl': `${OURS}/event_target`,
  interfaces: `${OURS}/interfaces`,
  'mutation-observers': `${OURS}/mutations`,
  'named-properties-window': `${OURS}/named_elements`,
  'not-implemented': `${OURS}/missing`,
  'runtime-script-errors': `${OURS}/report`,
  'whatwg-url': 'npm:whatwg-url/lib/url-state-machine.js',
  ...Object.fromEntries(LEFT_OUT.map((name) => [name, `${OURS}/left_out`])),
};

const INTERFACES = [...names.INTERFACES, ...names.UNNAMED_INTERFACES, 'Event', 'utils'];
const LIVING = [
  ...INTERFACES.map((name) => `generated/${name}`),
  ...['custom-elements', 'events', 'focusing', 'form-controls'].map((name) => `helpers/${name}`),
  ...['internal-constants', 'node', 'shadow-dom'].map((name) => `helpers/${name}`),
  ...['Document', 'Element', 'GlobalEventHandlers', 'HTMLHyperlinkElementUtils'].map(
    (it) => `nodes/${it}-impl`,
  ),
  ...['Details', 'Form', 'Frame', 'Image', 'Input', 'Label', 'Script'].map(
    (name) => `nodes/HTML${name}Element-impl`,
  ),
  'attributes/NamedNodeMap-impl',
  'domparsing/parse5-adapter-serialization',
  'window/SessionHistory',
  'window/navigation',
];

export const JSDOM_PARTS = [
  ...LIVING.map((file) => `lib/jsdom/living/${file}`),
  'lib/jsdom/browser/parser/html',
];

export function adaptJsdom(build) {
  build.onResolve({ filter: /./ }, ({ path: wanted, importer }) => {
    const name = path.basename(wanted, '.js');
    const isReplaced = importer.includes('/jsdom/lib/') && Object.hasOwn(STAND_INS, name);
    return isReplaced ? { path: STAND_INS[name], external: true } : undefined;
  });
  // The page's parser builds the tree through this class.
  build.onLoad({ filter: /jsdom.browser.parser.html\.js$/ }, ({ path: file }) => ({
    contents: `${fs.readFileSync(file, 'utf8')}\nmodule.exports.Adapter = JSDOMParse5Adapter;`,
  }));
}

export const JSDOM_OPTIONS = {
  define: { setTimeout: '$host.setTimeout', Buffer: '$host.Buffer' },
  banner: { js: `'use strict';const $host=require('${OURS}/host');` },
};
