// A child's events come in one order, and it counts as an active resource until it exits.
const { spawn } = require('child_process');
const child = spawn('cat');
for (const event of ['spawn', 'exit', 'close']) {
  child.on(event, (...args) => console.log(event, args));
}
child.stdout.once('data', (chunk) => {
  console.log('data', `${chunk}`, process.getActiveResourcesInfo().includes('ProcessWrap'));
  child.stdin.end();
});
child.stdin.write('echo');
console.log(child.spawnfile, child.spawnargs, child.stdio.length, child.connected);
