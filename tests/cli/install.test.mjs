// Installs to a scratch folder, and uses what is there from another.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, root, scratch } from './harness.mjs';
import { startPlayground } from './play-server.mjs';

const build = path.dirname(path.resolve(RONDO));
const stage = scratch();
const prefix = path.join(stage, 'opt/tools');
const installed = (file) => path.join(prefix, file);
const read = (file) => fs.readFileSync(file, 'utf8');

function run(command, args, { status = 0, env, ...options } = {}) {
  const child = spawnSync(command, args, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
    ...options,
  });
  assert.ifError(child.error);
  assert.equal(
    child.status,
    status,
    `${command} ${args.join(' ')}\n${child.stdout}${child.stderr}`,
  );
  return child.stdout;
}

// Other tests are running this build, so it must not be made again.
const make = (target, destination = stage) =>
  run(
    'make',
    ['-o', 'all', target, `BUILD=${build}`, 'PREFIX=/opt/tools', `DESTDIR=${destination}`],
    { cwd: root, env: { MAKEFLAGS: '' } },
  );
const filesUnder = (folder) =>
  run('find', [folder, '!', '-type', 'd', '-printf', '%P\\n']).split('\n').filter(Boolean);

make('install');

test('the program runs, views and explores with no Node on PATH', () => {
  const cwd = scratch({
    'app.mjs': `import { gzipSync, gunzipSync } from 'node:zlib';
      console.log(gunzipSync(gzipSync('hello')).toString());`,
    'racy.js': `let first; setTimeout(() => (first = 'timer'));
      setImmediate(() => require('assert').ok(first));`,
  });
  const options = { cwd, env: { PATH: installed('bin') } };
  assert.equal(run('rondo', ['app.mjs'], options), 'hello\n');
  run('rondo', ['view', '--no-open', 'app.mjs'], options);
  assert.match(read(path.join(cwd, 'app.html')), /^<!doctype html>[^]*rondo-trace/i);
  run('rondo', ['explore', 'racy.js'], { ...options, status: 1 });
  run('rondo', ['replay', 'racy.schedule'], { ...options, status: 1 });
});

const manual = read(path.join(root, 'docs/c-library.md'));
const example = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(manual)[1];
const pkgConfig = {
  PKG_CONFIG_PATH: installed('lib/pkgconfig'),
  LD_LIBRARY_PATH: installed('lib'),
};
const STRICT = '-pedantic-errors -Wall -Wextra -Werror';

test("the manual's C example builds by pkg-config, as strict C11 and as C++", () => {
  const options = { cwd: scratch({ 'hello.c': example('c') }), env: pkgConfig };
  for (const compiler of ['cc -std=c11', 'c++ -std=c++11 -x c++']) {
    const command = example('sh').replace('cc', `${compiler} ${STRICT}`);
    assert.equal(run('sh', ['-ec', `${command}./a.out`], options), 'fired\n');
    assert.match(run('readelf', ['-d', 'a.out'], options), /NEEDED.*\[librondo\.so\.0\]/);
  }
  run(
    'sh',
    [
      '-c',
      `cc ${STRICT} "$0" $(pkg-config --cflags --libs rondo)`,
      path.join(root, 'examples/echo-server.c'),
    ],
    options,
  );
  assert.equal(`v${run('pkg-config', ['--modversion', 'rondo'], options)}`, run(RONDO, ['-v']));
});

test('and by CMake, shared or static, beside names that the library uses inside', () => {
  const cwd = scratch({
    'hello.c': `${example('c')}int io_init, timers_run;\n`,
    'CMakeLists.txt': `${example('cmake')}add_executable(alone hello.c)
      target_link_libraries(alone PRIVATE rondo::loop_static)`,
  });
  run('cmake', ['-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`, '.'], { cwd });
  run('cmake', ['--build', '.'], { cwd });
  assert.equal(run('./hello', [], { cwd }) + run('./alone', [], { cwd }), 'fired\nfired\n');
  assert.doesNotMatch(run('readelf', ['-d', 'alone'], { cwd }), /librondo/);
});

const headers = fs
  .readdirSync(installed('include/rondo'))
  .map((name) => installed(`include/rondo/${name}`));

test('each header compiles alone', () => {
  const flags = [...STRICT.split(' '), '-fsyntax-only', `-I${installed('include')}`];
  const cwd = scratch(
    Object.fromEntries(headers.map((file, i) => [`${i}.c`, `#include "${file}"\nint x;\n`])),
  );
  run('cc', ['-std=c11', ...flags, ...fs.readdirSync(cwd)], { cwd });
});

test('the libraries export what the headers declare, and no more', () => {
  const declared = headers.flatMap(
    (file) => read(file).match(/(?<=^(?!typedef)\w[\w ]* \*?)rondo_\w+(?=\()/gm) ?? [],
  );
  assert.ok(declared.length > 50);
  for (const args of [
    ['-D', installed('lib/librondo.so')],
    ['-g', installed('lib/librondo.a')],
  ]) {
    const exported = run('nm', ['--defined-only', ...args]).match(/(?<= \w )\S+$/gm);
    assert.deepEqual(exported.sort(), declared.sort());
  }
});

test('the man page and the completions have every command, and every option of its --help', () => {
  const commands = run(RONDO, ['--help']).match(/(?<=^ {2})[a-z]+(?= {3})/gm);
  const help = [[], ...commands.map((name) => [name])].map((args) =>
    run(RONDO, [...args, '--help']),
  );
  const names = help.join('').match(/(?<=^ {2}(-\w,| {3}) --)[\w-]+/gm);
  assert.ok(commands.includes('explore') && names.includes('max-delay'));
  for (const file of [
    'man/man1/rondo.1',
    'bash-completion/completions/rondo',
    'zsh/site-functions/_rondo',
    'fish/vendor_completions.d/rondo.fish',
  ]) {
    const text = read(installed(`share/${file}`))
      .replaceAll('\\-', '-')
      .replaceAll(' -l ', ' --');
    assert.deepEqual(
      names.filter((name) => !text.includes(`--${name}`)),
      [],
      file,
    );
    for (const name of commands) assert.match(text, new RegExp(`(^|[ "'|(])${name}\\b`, 'm'), file);
  }
});

test('bash completes commands, options and their values, but not after FILE', () => {
  const script =
    'source "$0"; COMP_WORDS=(rondo "$@"); COMP_CWORD=$#; _rondo; echo "${COMPREPLY[@]}"';
  const complete = (...words) =>
    run('bash', ['-c', script, installed('share/bash-completion/completions/rondo'), ...words], {
      cwd: scratch({ 'extra.js': '', 'node_modules/.bin/vitest': '' }),
    }).trim();
  assert.equal(complete('explore', 'vi'), 'vitest');
  assert.equal(complete('ex'), 'explore extra.js');
  assert.equal(complete('explore', '-o', 'out', '--ru'), '--runs=');
  assert.equal(complete('--ru'), '--run=');
  assert.equal(complete('trace', '--format', '='), 'text jsonl perfetto');
  assert.equal(complete('--seed', '=', '1', '--loop', '=', 'node'), 'node node10');
  assert.equal(complete('app.js', '--lo'), '');
});

test('the licences of what is inside the program are there', () => {
  const licence = (name) => read(installed(`share/doc/rondo/third-party/${name}.txt`));
  const { dependencies } = JSON.parse(read(path.join(root, 'package.json')));
  for (const [name, version] of Object.entries(dependencies)) {
    assert.ok(licence('npm-packages').includes(`${name} ${version} (`), name);
  }
  assert.match(licence('npm-packages'), /^saxes \S+ \(ISC\)\n\nCopyright \(c\) \w+/m);
  for (const name of ['jansson', 'llhttp'])
    assert.match(licence(name), /Permission is hereby granted/);
});

test(
  'the package has the same files, depends on what rondo opens, and serves the playground',
  { skip: !fs.existsSync('/etc/debian_version') },
  async (t) => {
    const cwd = scratch();
    run(
      'cpack',
      [
        '--config',
        path.join(build, 'CPackConfig.cmake'),
        '-D',
        'CPACK_DEBIAN_COMPRESSION_TYPE=zstd',
      ],
      { cwd },
    );
    const deb = fs.readdirSync(cwd).find((name) => name.endsWith('.deb'));
    const depends = run('dpkg-deb', ['--field', deb, 'Depends'], { cwd });
    for (const name of [
      'libjavascriptcoregtk',
      'libglib',
      'libicu',
      'libssl3',
      'zlib1g',
      'libbrotli1',
      'libzstd1',
      'libnghttp2-14',
      'ares2',
      'libsqlite3-0',
    ])
      assert.ok(depends.includes(name), `${name} in ${depends}`);
    run('dpkg-deb', ['--extract', deb, 'files'], { cwd });
    const expected = filesUnder(prefix).map((file) =>
      file.replace('site-functions', 'vendor-completions'),
    );
    assert.deepEqual(filesUnder(path.join(cwd, 'files/usr')).sort(), expected.sort());
    const playground = await startPlayground(t, [], {
      rondo: path.join(cwd, 'files/usr/bin/rondo'),
    });
    assert.match((await playground.ask('')).body, /^<!doctype html>/i);
    assert.match(JSON.stringify(await playground.run('console.log(111111 * 7)')), /777777/);
  },
);

test('uninstall removes its files and no others', () => {
  const destination = scratch({ 'a b/opt/tools/bin/other': '' });
  make('install', path.join(destination, 'a b'));
  make('uninstall', path.join(destination, 'a b'));
  assert.deepEqual(filesUnder(destination), ['a b/opt/tools/bin/other']);
  assert.equal(run('find', [destination, '-mindepth', '1', '-name', '*rondo*']), '');
});
