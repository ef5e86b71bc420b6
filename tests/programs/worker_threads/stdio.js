const { Worker } = require('worker_threads');
const code = 'console.log("first"); process.stdin.pipe(process.stdout)';
const worker = new Worker(code, { eval: true, stdin: true, stdout: true });
let text = '';
worker.stdout.on('data', (chunk) => (text += chunk)).on('end', () => console.log([text]));
worker.stdin.write('one ');
worker.stdin.end('two');
