const os = require('node:os');

Object.assign(process.env, { HOME: '/somewhere', TMPDIR: '/scratch/' });
console.log(os.homedir(), os.tmpdir());
os.setPriority(os.constants.priority.PRIORITY_LOW);
console.log(os.getPriority());
try {
  os.getPriority(-1);
} catch (error) {
  console.log(error.name, error.code, error.message, error.info);
}
