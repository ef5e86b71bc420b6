'use strict';
// What the command line sets for every server and client.

const { flags } = binding('startup');

const settings = {
  maxHeaderSize: Number(flags['max-http-header-size'] ?? 16 * 1024),
  insecureParser: Boolean(flags['insecure-http-parser']),
};

module.exports = { settings };
