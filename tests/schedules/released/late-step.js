const fs = require('fs');

const file = `${require('os').tmpdir()}/late-step-${process.pid}`;
fs.writeFileSync(file, 'old');
fs.writeFile(file, 'new', () => {});
process.on('exit', () => fs.rmSync(file));
setTimeout(() => {
  if (fs.readFileSync(file, 'utf8') !== '') return;
  console.log('empty');
  process.exitCode = 3;
}, 5);
