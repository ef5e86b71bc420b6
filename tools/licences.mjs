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

/** What stands for the text in a package that has none. */
function creditOf(folder, author) {
  const holder = author?.name ?? author;
  if (!holder) throw new Error(`${folder} has neither a licence file nor an author`);
  return `Copyright (c) ${holder}\nThe package holds no licence text. Its package.json gives this licence and author.\n`;
}

function licenceOf(folder) {
  const { name, version, license, author } = JSON.parse(read(folder, 'package.json'));
  const files = fs.readdirSync(path.join(root, folder)).filter((file) => /^licen[cs]e/i.test(file));
  const texts = files.map((file) => read(folder, file));
  if (texts.length === 0) texts.push(creditOf(folder, author));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

export const licencesOf = (folders) => [...new Set(folders)].sort().map(licenceOf).join('\n\n');
