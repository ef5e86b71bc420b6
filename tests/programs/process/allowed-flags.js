const flags = process.allowedNodeEnvironmentFlags;
for (const flag of ['--no-warnings', 'no_warnings', '--require=x', '--eval', '--reporter', 1]) {
  console.log(flag, flags.has(flag));
}
flags.add('--reporter').clear();
console.log(flags instanceof Set, flags.has('--reporter'), [...flags].includes('--require'));
