const fs = require('fs');

// Nothing is refused to root. Every user can reach /tmp, unlike the folder in TMPDIR.
if (process.geteuid() === 0) process.seteuid(65534);
const folder = fs.mkdtempSync('/tmp/rondo-cp-');
process.chdir(folder);
fs.mkdirSync('shut/inner', { recursive: true });
fs.mkdirSync('secret/inner', { recursive: true });
fs.writeFileSync('secret/inner/file', '', { mode: 0 });
fs.mkdirSync('fixed', 0o500);
fs.mkdirSync('empty');
fs.chmodSync('shut/inner', 0);

const describe = (error) => error && [error.message, error.errno, error.syscall, error.path].join();
const argumentsOf = (start) => new Promise((resolve) => start((...args) => resolve(args)));

async function main() {
  const CASES = [
    ['empty', 'a'],
    ['shut', 'b'],
    ['shut', 'c', () => true],
    ['secret', 'd'],
    ['empty', 'fixed/e'],
    ['empty', 'fixed/f/g'],
  ];
  for (const [from, to, filter] of CASES) {
    const options = { recursive: true, filter };
    const args = await argumentsOf((done) => fs.cp(from, to, options, done));
    console.log(args.map(describe));
    try {
      fs.cpSync(from, `${to}-sync`, options);
    } catch (error) {
      console.log(describe(error));
    }
  }
  console.log(await argumentsOf((done) => fs.stat('none', { throwIfNoEntry: false }, done)));
  fs.chmodSync('shut/inner', 0o700);
  fs.rmSync(folder, { recursive: true });
}
main();
