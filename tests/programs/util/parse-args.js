const { parseArgs } = require('util');

const options = {
  name: { type: 'string', short: 'n', default: 'none' },
  tag: { type: 'string', multiple: true },
  fast: { type: 'boolean', short: 'f' },
};
const lines = [
  '-fnx a',
  '-fn x --tag=a=b --tag c -- -f',
  '--no-fast -',
  '-x',
  '--name',
  '-n -f',
  '--fast=1',
];
for (const config of [
  {},
  { strict: false, tokens: true },
  { allowNegative: true, allowPositionals: true },
]) {
  for (const line of lines) {
    try {
      console.log(JSON.stringify(parseArgs({ args: line.split(' '), options, ...config })));
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
}
