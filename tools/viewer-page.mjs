// Bundles viewer/ into one HTML page, which lacks only its traces. docs/player.md has the contract.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';
import { licencesOf, packageFoldersOf } from './licences.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

async function bundle(entry) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: 'utf8',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, folders: packageFoldersOf(metafile) };
}

/** The page's text, and the folders of the packages in it. */
export async function viewerPage() {
  const script = await bundle('viewer/main.tsx');
  const style = await bundle('viewer/styles/index.css');
  // The browser then runs no other script and makes no request, whatever a trace holds.
  const hash = createHash('sha256').update(script.text).digest('base64');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    `<style>${style.text}</style>`,
  ];
  const licences = licencesOf(script.folders);
  const text = fs
    .readFileSync(path.join(root, 'viewer/index.html'), 'utf8')
    .replace('<!--head-->', () => head.join(''))
    .replace('<!--script-->', () => `<script>${script.text}</script>\n<!--\n${licences}-->`);
  return { text, folders: script.folders };
}
