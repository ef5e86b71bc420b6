const EventEmitter = require('node:events');
const path = require('node:path');

console.log(process instanceof EventEmitter, String(process), process.constructor.name);
console.log(process === require('node:process'), process.mainModule === module);
console.log(process.version, process.versions.node, process.release.name, process.platform);
console.log(process.argv[0] === process.execPath, path.isAbsolute(process.execPath));
console.log(process.argv[1] === __filename, process.argv.length);
console.log(process.pid > 0, process.ppid !== process.pid);
process.title = 'renamed';
console.log(process.title);
console.log(process.getBuiltinModule('node:path') === path, process.getBuiltinModule('absent'));
console.log(process.getBuiltinModule('internal/errors'));
