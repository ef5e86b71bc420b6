let waiting = 0;

for (let line = 1; line <= 3; line++) {
  waiting++;
  process.stdout.write(`line ${line}\n`, () => waiting--);
}

console.log('callbacks waiting:', waiting);
setImmediate(() => console.log('after a turn:', waiting));
