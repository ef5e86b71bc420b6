// Makes the player's pages, for its tests and its benchmark.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { viewerPage } from '../../tools/viewer-page.mjs';
import { rondo, scratch } from './harness.mjs';

const template = (await viewerPage()).text;

/** The trace of main.js among `files`. */
export function record(files, flags = []) {
  const cwd = scratch(files);
  rondo(['trace', ...flags, '-o', 'trace.jsonl', 'main.js'], { cwd });
  return fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8');
}

/** Writes a page that holds the traces, given by label, as docs/player.md says. Returns its URL. */
export function writePage(traces) {
  const escape = (label) => label.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const blocks = Object.entries(traces).map(
    ([label, jsonl]) =>
      `<script type="application/x-rondo-trace" data-label="${escape(label)}">` +
      `${jsonl.replaceAll('<', '\\u003c')}</script>`,
  );
  const folder = scratch({ 'page.html': template.replace('<!--traces-->', () => blocks.join('')) });
  return pathToFileURL(path.join(folder, 'page.html')).href;
}
