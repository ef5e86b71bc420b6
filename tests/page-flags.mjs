import fs from 'node:fs';

/** The options in a page's first line, such as `<!-- flags: --click=button -->`. Other programs have none. */
export function flagsOfPage(file) {
  if (!file.endsWith('.html')) return [];
  return /^<!-- flags: (.*) -->/.exec(fs.readFileSync(file, 'utf8'))?.[1].split(' ') ?? [];
}
