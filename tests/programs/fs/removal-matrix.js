const fs = require('fs');
const os = require('os');
const path = require('path');
const { promisify } = require('util');

const base = fs.mkdtempSync(path.join(os.tmpdir(), 'removal-matrix-'));
process.chdir(base);
const kept = ['file', 'empty', 'full', 'full/inner', 'to-file', 'to-full', 'broken', 'loop'];
const exists = (name) => fs.lstatSync(name, { throwIfNoEntry: false }) !== undefined;
const makers = {
  file: () => fs.writeFileSync('file', ''),
  empty: () => fs.mkdirSync('empty'),
  full: () => fs.mkdirSync('full'),
  'full/inner': () => fs.writeFileSync('full/inner', ''),
  'to-file': () => fs.symlinkSync('file', 'to-file'),
  'to-full': () => fs.symlinkSync('full', 'to-full'),
  broken: () => fs.symlinkSync('nowhere', 'broken'),
  loop: () => fs.symlinkSync('loop', 'loop'),
};

async function attempt(label, action) {
  for (const name of kept) if (!exists(name)) makers[name]();
  let outcome;
  try {
    outcome = `gives ${await action()}`;
  } catch (error) {
    outcome = `${error.code} ${error.errno} ${error.syscall} ${error.path} (${error.message})`;
  }
  const made = fs.readdirSync('.').filter((name) => !kept.includes(name));
  const gone = kept.filter((name) => !exists(name));
  console.log(`${label}: ${outcome} -[${gone}] +[${made}]`);
  for (const name of made) fs.rmSync(name, { recursive: true });
}

(async () => {
  for (const name of ['missing', 'file', 'empty', 'full', 'to-file', 'to-full', 'broken', 'loop']) {
    for (const target of [name, `${name}/`, `${name}/.`, `${name}/a/b`]) {
      for (const options of [
        {},
        { force: true },
        { recursive: true },
        { force: true, recursive: true },
      ]) {
        await attempt(`rmSync ${target} ${Object.keys(options)}`, () => fs.rmSync(target, options));
        await attempt(`rm ${target} ${Object.keys(options)}`, () =>
          fs.promises.rm(target, options),
        );
      }
      const recursive = { recursive: true };
      await attempt(`mkdirSync ${target}`, () => fs.mkdirSync(target, recursive));
      await attempt(`mkdir ${target}`, () => promisify(fs.mkdir)(target, recursive));
      await attempt(`promises.mkdir ${target}`, () => fs.promises.mkdir(target, recursive));
    }
  }
  process.chdir(os.tmpdir());
  fs.rmSync(base, { recursive: true });
})();
