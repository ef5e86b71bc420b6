'use strict';

/** The options that C is given, in the order of its struct, with their defaults. */
const LIMITS = {
  maxDeflateDynamicTableSize: 4096,
  maxReservedRemoteStreams: 200,
  maxSendHeaderBlockLength: 65536,
  peerMaxConcurrentStreams: 100,
  maxSettings: 32,
  streamResetBurst: 1000,
  streamResetRate: 33,
  maxHeaderListPairs: 128,
  maxSessionMemory: 10,
  maxSessionInvalidFrames: 1000,
  maxSessionRejectedStreams: 100,
  paddingStrategy: 0,
};

/** Gives an option that is a number, and no less than `least`. @param {unknown} given @param {number} initial */
const limitOf = (given, initial, least = 0) =>
  typeof given === 'number' ? Math.max(given, least) : initial;

/** @param {Record<string, unknown>} options */
function packLimits(options) {
  const limits = Object.entries(LIMITS).map(([name, initial]) =>
    limitOf(
      options[name],
      initial,
      /^(maxSettings|maxSessionMemory|streamReset)/.test(name) ? 1 : 0,
    ),
  );
  return Float64Array.of(...limits, Number(options.strictFieldWhitespaceValidation !== false));
}

module.exports = { limitOf, packLimits };
