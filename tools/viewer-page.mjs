// Bundles viewer/ into HTML pages, which lack only their data. src/trace/report/player_page.c
// puts that in place of <!--traces-->, and src/doctor/report/page.c in place of <!--report-->.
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
async function pageOf(folder, styleSheet, ...allowances) {
  const script = await bundle(`${folder}/main.tsx`);
  const style = await bundle(styleSheet);
  // The browser then runs no other script and makes no other request, whatever the data holds.
  const hash = createHash('sha256').update(script.text).digest('base64');
  const policy = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    `script-src 'sha256-${hash}'`,
    ...allowances,
  ].join('; ');
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    `<style>${style.text}</style>`,
  ];
  const licences = licencesOf(script.folders);
  const text = fs
    .readFileSync(path.join(root, folder, 'index.html'), 'utf8')
    .replace('<!--head-->', () => head.join(''))
    .replace('<!--script-->', () => `<script>${script.text}</script>\n<!--\n${licences}-->`);
  return { text, folders: script.folders };
}

export const viewerPage = () => pageOf('viewer', 'viewer/styles/index.css');
export const doctorPage = () => pageOf('viewer/report', 'viewer/report/report.css');
export const playPage = () =>
  pageOf(
    'viewer/play',
    'viewer/play/play.css',
    "connect-src 'self'",
    "frame-src 'self'",
    'img-src data:',
  );
