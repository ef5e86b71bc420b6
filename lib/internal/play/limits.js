'use strict';
// docs/limits.md lists these.

const MIB = 1 << 20;
const runSeconds = Number(binding('startup').flags.timeout ?? 5);

module.exports = {
  codeBytes: MIB,
  /** JSON may spend six bytes on one of the code. */
  requestBytes: 7 * MIB,
  clicks: 100,
  runSeconds,
  searchSeconds: 2 * runSeconds,
  /** For all of a request's work, which may be several runs. */
  requestSeconds: 30 + 12 * runSeconds,
  outputBytes: MIB,
  heapMegabytes: 1024,
  events: 100_000,
  resultBytes: 128 * MIB,
  runsAtOnce: 4,
  keptPages: 4,
};
