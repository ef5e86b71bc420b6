// Reads what a built rondo says with --help, which it prints from the tables that it parses by.
import { execFileSync } from 'node:child_process';

/** The rows of a list in two columns. Where the first is too wide, the second has its own line. */
function rowsOf(list) {
  const lines = list.replace(/\n {20,}/g, '  ').split('\n');
  return lines.map((line) => {
    const [, term, text] = /^ +(.+?) {2,}(.+)$/.exec(line) ?? /^ +(\S+) (.+)$/.exec(line);
    return { term, text };
  });
}

function optionsOf(list) {
  return rowsOf(list).map(({ term, text }) => {
    const [, letter, name, value] = /^(?:-(\w), )?--([\w-]+)(?:=(\S+))?$/.exec(term);
    const choices = value?.includes('|') ? value.split('|') : undefined;
    const isPath = /^(FILE|MODULE|OUT|TO)\b/.test(value ?? '');
    return { letter, name, value, choices, isPath, text };
  });
}

function pageOf(output) {
  const paragraphs = output.trimEnd().split('\n\n');
  const indexOf = (heading) => paragraphs.findIndex((text) => text.startsWith(heading));
  const under = (heading) => paragraphs[indexOf(heading)].replace(/^.*\n/, '');
  return {
    under,
    first: paragraphs[0],
    usages: paragraphs[indexOf('Usage:')].replace(/^(Usage:)? +/gm, '').split('\n'),
    about: paragraphs.slice(1, indexOf('Options:')),
    options: optionsOf(under('Options:')),
    takesProgramOptions: indexOf('The options of a program') >= 0,
    example: under('Example:').replace(/^ +/gm, ''),
  };
}

export function readHelp(rondo) {
  const env = { ...process.env, NODE_OPTIONS: '' };
  const ask = (...args) => execFileSync(rondo, args, { encoding: 'utf8', env });
  const main = pageOf(ask('--help'));
  return {
    ...main,
    version: ask('--version').trim().slice(1),
    programOptions: optionsOf(main.under('Options of a program')),
    environment: rowsOf(main.under('Environment:')),
    commands: rowsOf(main.under('Commands')).map(({ term, text }) => ({
      ...pageOf(ask(term, '--help')),
      name: term,
      summary: text,
    })),
  };
}
