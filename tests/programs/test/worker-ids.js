// Ids go round in the order of the files, even while the first file keeps its own.
const { execFileSync } = require('child_process');
const fs = require('fs');

const cwd = fs.mkdtempSync(`${require('os').tmpdir()}/ids-`);
const files = [0, 1, 2].map((index) => `${cwd}/${index}.js`);
for (const file of files) {
  fs.writeFileSync(
    file,
    `const fs = require('fs');
    fs.writeFileSync(__filename + '.id', process.env.NODE_TEST_WORKER_ID);
    const wait = () => fs.existsSync(__dirname + '/2.js.id') || setTimeout(wait, 5);
    if (__filename.endsWith('0.js')) wait();`,
  );
}
execFileSync(process.execPath, ['--test', '--test-concurrency=2', ...files]);
console.log(files.map((file) => fs.readFileSync(`${file}.id`, 'utf8')));
fs.rmSync(cwd, { recursive: true });
