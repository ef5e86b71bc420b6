// What removing and copying leave, on paths with links, dots and trailing slashes.
const fs = require('fs');
const { promisify } = require('util');
const { show, codeOf, makeFiles } = require('./fixtures/scratch');
const top = process.cwd();
const recursive = { recursive: true };

const attempt = (action) => async () => {
  process.chdir(fs.mkdtempSync(`${top}/`));
  makeFiles('real/data', 'real/inner/deep', 'data');
  fs.symlinkSync('real', 'link');
  fs.symlinkSync('real/inner', 'to-inner');
  fs.symlinkSync('data', 'to-data');
  const code = await codeOf(action)();
  const copied = fs.existsSync('copy/data') && fs.readFileSync('copy/data', 'utf8');
  const isLink = fs.lstatSync('to-data').isSymbolicLink();
  return [code, fs.readdirSync('real').sort(), fs.readdirSync('real/inner'), isLink, copied];
};

const paths = ['link', 'link/', 'link/.', 'real/.', 'real/./', '.', './', Buffer.from('link/')];
show(
  ...[promisify(fs.rm), fs.promises.rm].flatMap((rm) => [
    ...paths.map((path) => attempt(() => rm(path, recursive))),
    attempt(() => rm(new URL(`file://${process.cwd()}/link/`), { ...recursive, force: true })),
  ]),
  attempt(() => fs.cpSync('data', 'to-data')),
  attempt(() => fs.cpSync('link', 'to-data', recursive)),
  attempt(() => fs.cpSync('to-inner/..', 'copy', recursive)),
);
