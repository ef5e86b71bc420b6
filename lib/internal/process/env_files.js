'use strict';
// --env-file and --env-file-if-exists.

const { asText } = require('internal/excerpt');
const { loadEnvFile } = require('internal/process/env');

const EXIT_BAD_OPTION = 9;

/** The two options are in separate lists of flags, and their order counts. */
function namedFiles() {
  return binding('startup').execArgv.flatMap((word, index, words) => {
    const match = /^--env[-_]file([-_]if[-_]exists)?(?:=(.*))?$/s.exec(word);
    return match ? [{ path: match[2] ?? words[index + 1], isOptional: Boolean(match[1]) }] : [];
  });
}

/** A variable that is set stays, so the last file, which wins, is loaded first. */
function loadEnvFiles() {
  const { writeLine } = binding('stdio');
  for (const { path, isOptional } of namedFiles().reverse()) {
    try {
      loadEnvFile(path);
    } catch (error) {
      if (isOptional && error.code === 'ENOENT') {
        writeLine(2, `${asText(path)} not found. Continuing without it.`);
      } else {
        writeLine(2, asText(`rondo: cannot read ${path}: ${error.message}`));
        binding('scope').exit(EXIT_BAD_OPTION);
      }
    }
  }
}

module.exports = { loadEnvFiles };
