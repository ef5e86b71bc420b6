// Writes the man page and the shells' completion. usage: node main.mjs RONDO FOLDER
import fs from 'node:fs';
import path from 'node:path';
import { bashCompletion, fishCompletion, zshCompletion } from './completion.mjs';
import { manPage } from './man_page.mjs';
import { readHelp } from './read.mjs';

const WRITERS = {
  'rondo.1': manPage,
  'rondo.bash': bashCompletion,
  _rondo: zshCompletion,
  'rondo.fish': fishCompletion,
};

const [rondo, folder] = process.argv.slice(2);
const help = readHelp(rondo);
for (const [name, linesOf] of Object.entries(WRITERS)) {
  fs.writeFileSync(path.join(folder, name), `${linesOf(help).join('\n')}\n`);
}
