'use strict';
// What Node's command-line options set for every server and client.

const process = require('process');

const given = [...(process.env.NODE_OPTIONS?.split(/\s+/) ?? []), ...process.execArgv].join(' ');
const sizes = [...given.matchAll(/--max-http-header-size[= ](\d+)/g)];

const settings = {
  maxHeaderSize: Number(sizes.at(-1)?.[1] ?? 16 * 1024),
  insecureParser: given.includes('--insecure-http-parser'),
};

module.exports = { settings };
