// Packages count frames to find their caller, and look for a built-in module's name in them.
const { EventEmitter } = require('node:events');

function sites() {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_, all) => all.slice(1);
  const { stack } = new Error();
  Error.prepareStackTrace = prepareStackTrace;
  return stack;
}
const where = (site) => (site.getFileName() === __filename ? 'here' : (site.getFileName() ?? null));

[0].forEach(() => console.log(sites().slice(0, 3).map(where)));
new EventEmitter().on('x', () => console.log(where(sites()[1]).startsWith('node:'))).emit('x');
setTimeout(() => console.log(where(sites()[1]).startsWith('node:internal/')));
try {
  require('node:path').join(1);
} catch (error) {
  console.log(/\(node:/.test(error.stack), error.stack.includes(__filename));
}
