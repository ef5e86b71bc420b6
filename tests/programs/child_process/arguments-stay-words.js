// No shell sees the arguments unless one is asked for, even for a script with no #! line.
const { execFileSync, execSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const words = ['a b', '$HOME', '; echo no', '*', '', 'é"\'\n', 7];
const options = { encoding: 'utf8' };
console.log(execFileSync('printf', ['[%s]', ...words], options));
console.log(execSync('echo $((1 + 2))', options));

const folder = fs.mkdtempSync(path.join(require('os').tmpdir(), 'rondo-'));
fs.writeFileSync(path.join(folder, 'bare'), 'printf "<%s>" "$@"', { mode: 0o755 });
console.log(execFileSync('bare', words, { ...options, env: { PATH: folder } }));
fs.rmSync(folder, { recursive: true });
