// The licences of the npm packages that a bundle holds.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...parts) => fs.readFileSync(path.join(root, ...parts), 'utf8');

/** The folders of the packages among an esbuild metafile's inputs. */
export function packageFoldersOf(metafile) {
  return Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
}

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'));
  const files = fs.readdirSync(path.join(root, folder)).filter((file) => /^licen[cs]e/i.test(file));
  const texts = files.map((file) => read(folder, file));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

export const licencesOf = (folders) => [...new Set(folders)].sort().map(licenceOf).join('\n\n');
