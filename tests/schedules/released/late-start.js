const fs = require('fs');

const file = `${require('os').tmpdir()}/late-start-${process.pid}`;
fs.mkdir(file, () => fs.rmdirSync(file));
fs.stat(file, (error) => {
  if (!error) return;
  console.log('not made yet');
  process.exitCode = 3;
});
