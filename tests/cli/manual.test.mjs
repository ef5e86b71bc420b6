// Runs the manual's examples and follows its links. A `js` block whose first line is `// NAME` is a
// file. In a `console` block, each line after `$ ` is a shell command, followed by its standard
// output and error.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { RONDO, rondo, root, scratch } from './harness.mjs';

const readPage = (page) => fs.readFileSync(path.join(root, page), 'utf8').replaceAll('\r\n', '\n');
const PAGES = [
  'README.md',
  ...fs.readdirSync(path.join(root, 'docs')).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md'));

const bin = scratch();
fs.symlinkSync(path.resolve(RONDO), path.join(bin, 'rondo'));
const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, NO_COLOR: '1' };

function examplesOf(markdown) {
  const files = {};
  const commands = [];
  for (const [, language, body] of markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
    const name = language === 'js' && /^\/\/ (\S+\.\w+)\n/.exec(body)?.[1];
    if (name) {
      assert.ok(!(name in files), `two examples are named ${name}`);
      files[name] = body;
    } else if (language === 'console') {
      const [before, ...parts] = body.split(/^\$ (.*)\n/m);
      assert.equal(before, '', 'a console block must begin with a command');
      while (parts.length > 0) commands.push({ command: parts.shift(), output: parts.shift() });
    }
  }
  return { files, commands };
}

for (const page of PAGES.filter((page) => readPage(page).includes('```console\n'))) {
  const { files, commands } = examplesOf(readPage(page));
  // One folder serves the page, so a command may use what an earlier one wrote.
  const cwd = scratch(files);
  for (const name of ['examples', 'node_modules'])
    fs.symlinkSync(path.join(root, name), path.join(cwd, name));

  test(`${page} runs each of its examples`, () => {
    assert.notEqual(commands.length, 0);
    const words = new Set(commands.flatMap(({ command }) => command.split(/[\s;]+/)));
    const unused = Object.keys(files).filter((name) => !words.has(name));
    assert.deepEqual(unused, []);
  });

  for (const { command, output } of commands) {
    test(`${page}: ${command}`, () => {
      const options = { cwd, env, encoding: 'utf8', input: '', timeout: 120_000 };
      const child = spawnSync('sh', ['-c', `exec 2>&1; ${command}`], options);
      assert.ifError(child.error);
      assert.equal(child.stdout, output);
    });
  }
}

test('docs/commands.md has every command and option that --help lists', () => {
  const help = rondo(['--help']).stdout;
  const names = [.../^Commands.*?\n\n/ms.exec(help)[0].matchAll(/^ {2}(\w+)/gm)].map(
    ([, name]) => name,
  );
  assert.ok(names.includes('trace'));
  const allHelp = help + names.map((name) => rondo([name, '--help']).stdout).join('');
  const options = [...allHelp.matchAll(/^ {2}(?:-\w,| {3}) (--[\w-]+)/gm)].map(([, name]) => name);
  const written = new Set(readPage('docs/commands.md').match(/--[\w-]+|(?<=`rondo )\w+/g));
  assert.deepEqual(
    [...names, ...options].filter((name) => !written.has(name)),
    [],
  );
});

const proseOf = (page) => readPage(page).replace(/^```.*?^```$/gms, '');

/** As GitHub makes them: a heading that repeats gets a number. */
function anchorsOf(page) {
  const anchors = new Set();
  for (const [, heading] of proseOf(page).matchAll(/^#+ (.*)/gm)) {
    const words = heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '');
    const slug = words.replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function linksOf(page) {
  const text = proseOf(page).replace(/`[^`\n]*`/g, '');
  const links = [...text.matchAll(/\]\(([^\s)]+)/g)].map(([, link]) => link);
  return links.filter((link) => !URL.canParse(link));
}

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split('#').map(decodeURIComponent);
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!fs.existsSync(path.join(root, target))) return false;
  return anchor === undefined || anchorsOf(target).has(anchor);
}

test('each link leads to a file and a heading that exist', () => {
  assert.notEqual(linksOf('README.md').length, 0);
  const broken = [...PAGES, 'CHANGELOG.md'].flatMap((page) =>
    linksOf(page)
      .filter((link) => !leadsSomewhere(page, link))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
