// The order of callbacks follows from how many requests an operation makes, and how many at once.
const { createHook } = require('async_hooks');
const fs = require('fs');
const { promisify } = require('util');

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/requests-`);
process.chdir(folder);

let count = 0;
let mostAtOnce = 0;
const waiting = new Set();
createHook({
  init(id, type) {
    if (!/^(FSREQ|FILEHANDLECLOSEREQ)/.test(type)) return;
    count++;
    mostAtOnce = Math.max(mostAtOnce, waiting.add(id).size);
  },
  before: (id) => waiting.delete(id),
}).enable();

async function show(title, operation) {
  count = mostAtOnce = 0;
  waiting.clear();
  const result = await operation().catch((error) => error.code);
  console.log(title, result, count);
}

async function check(form, { mkdir, readdir, rm, writeFile }) {
  for (const path of [`${form}/é/b/`, `${form}/é/b`, `${form}/é/../c//d`])
    await show(`mkdir ${path}`, () => mkdir(path, { recursive: true }));
  for (const path of [form, 'missing'])
    await show(`readdir ${path}`, () => readdir(path, { recursive: true }));
  for (const size of [1, 512 * 1024, 1024 * 1024 + 1]) {
    for (const aborts of [false, true]) {
      await show(`writeFile ${size}`, () => {
        const controller = new AbortController();
        const written = writeFile('file', Buffer.alloc(size), { signal: controller.signal });
        if (aborts) controller.abort();
        return written;
      });
      console.log(fs.statSync('file').size);
    }
  }
  for (const path of ['file', 'file/a/b'])
    await show(`mkdir ${path}`, () => mkdir(path, { recursive: true }));
  await show('rm a file', () => rm('file'));
  await show('rm nothing', () => rm('file', { force: true }));
  for (const name of 'vwxyz') fs.writeFileSync(`${form}/${name}`, '');
  await show('rm a tree', () => rm(form, { recursive: true }));
  if (form === 'callback') console.log('side by side', mostAtOnce >= 7);
  console.log(fs.readdirSync('.'));
}

fs.symlinkSync('nowhere', 'broken');
try {
  fs.mkdirSync('broken/a', { recursive: true });
} catch (error) {
  console.log('mkdirSync in a broken link', error.code);
}
fs.unlinkSync('broken');

const names = ['mkdir', 'readdir', 'rm', 'writeFile'];
check('callback', Object.fromEntries(names.map((name) => [name, promisify(fs[name])])))
  .then(() => check('promise', fs.promises))
  .finally(() => fs.rmSync(folder, { recursive: true }));
