// One child's output can be another's input, and none of it is read here.
const { spawn } = require('child_process');
const source = spawn('sh', ['-c', 'read go; seq 100000']);
const sink = spawn('wc', ['-l'], { stdio: [source.stdout, 'pipe', 'inherit'] });
source.stdin.end('go\n');
sink.stdout.on('data', (chunk) => console.log(`${chunk}`.trim()));
