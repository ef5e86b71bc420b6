// `flush` goes through the module's own fsync, where a program can watch it or make it fail.
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/flush-`);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const file = `${folder}/file`;

for (const name of ['fsync', 'fsyncSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    console.log(name, args.map((arg) => typeof arg).join(), fs.readFileSync(file, 'utf8'));
    return original(...args);
  };
}

fs.writeFileSync(file, 'unflushed');
fs.writeFileSync(file, 'a', { flush: true });
fs.appendFileSync(file, 'b', { flush: true });
fs.appendFile(file, 'c', { flush: true }, async (error) => {
  console.log(error);
  await fs.promises.appendFile(file, 'd', { flush: true });
  fs.fsync = (_, callback) => setImmediate(callback, new Error('the disk is gone'));
  fs.writeFile(file, 'e', { flush: true }, (failure) => console.log(failure.message));
});
