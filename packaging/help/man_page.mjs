// The man page, in roff.

const escaped = (text) =>
  text
    .replaceAll('\\', '\\e')
    .replaceAll('-', '\\-')
    .replaceAll("'", '\\(aq')
    .replace(/`(.+?)`/gs, '\\fB$1\\fR')
    .replace(/^\./gm, '\\&.');

const verbatim = (text) => `.nf\n${escaped(text)}\n.fi`;
const item = (term, text) => `.TP\n${term}\n${escaped(text)}`;

function optionItem({ letter, name, value, text }) {
  const short = letter ? `\\fB\\-${letter}\\fR, ` : '';
  return item(
    `${short}\\fB${escaped(`--${name}`)}\\fR${value ? `=\\fI${escaped(value)}\\fR` : ''}`,
    text,
  );
}

const commandSection = ({ usages, about, options, example }) => [
  `.SS "${escaped(usages[0])}"`,
  about.map(escaped).join('\n.PP\n'),
  ...options.map(optionItem),
  `.PP\nExample:\n.RS\n${verbatim(example)}\n.RE`,
];

export const manPage = (help) => [
  `.TH RONDO 1 "" "rondo ${help.version}"\n.nh\n.ad l`,
  '.SH NAME\nrondo \\- run, watch and steer JavaScript on an exact event loop',
  '.SH SYNOPSIS',
  verbatim(help.usages.join('\n')),
  '.SH DESCRIPTION',
  escaped(help.first),
  'Options come before FILE, and what follows FILE belongs to the program.',
  'rondo is no sandbox: a program can do all that its user can.',
  ...help.commands.map(({ name, summary }) => item(`.B rondo ${name}`, summary)),
  '.SH OPTIONS',
  ...help.options.map(optionItem),
  '.SS Options of a program, which every command but play takes too',
  ...help.programOptions.map(optionItem),
  '.SH COMMANDS',
  ...help.commands.flatMap(commandSection),
  '.SH ENVIRONMENT',
  ...help.environment.map(({ term, text }) => item(`.B ${term}`, text)),
  '.SH EXIT STATUS',
  escaped("That of the program, or 9 for a bad option. Each command's is given above."),
  '.SH EXAMPLE',
  verbatim(help.example),
  '.SH SEE ALSO',
  '.BR node (1).',
  'The whole manual is in \\fIshare/doc/rondo\\fR, under the same prefix as this page.',
];
