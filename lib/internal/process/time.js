'use strict';
// These read the runtime's clock and never the system's, so they follow virtual time.

const { nowMs, originMs } = binding('clock');

const NS_PER_MS = 1e6;
const NS_PER_SECOND = 1e9;

// A double cannot hold the whole reading in nanoseconds, so whole seconds are kept apart.
const originSeconds = Math.floor(originMs / 1000);
const originBigNs = BigInt(originSeconds) * BigInt(NS_PER_SECOND);
const sinceOriginSecondNs = () =>
  Math.round((originMs - originSeconds * 1000 + nowMs()) * NS_PER_MS);

/** @param {[number, number]} [time] an earlier result, to subtract */
function hrtime(time) {
  let seconds = originSeconds;
  let nanoseconds = sinceOriginSecondNs();
  if (time !== undefined) {
    require('internal/validate').validateArray(time, 'time');
    if (time.length !== 2) throw require('internal/errors').outOfRange('time', '2', time.length);
    seconds -= time[0];
    nanoseconds -= time[1];
  }
  const carry = Math.floor(nanoseconds / NS_PER_SECOND);
  return [seconds + carry, nanoseconds - carry * NS_PER_SECOND];
}

hrtime.bigint = () => originBigNs + BigInt(sinceOriginSecondNs());

const uptime = () => nowMs() / 1000;

module.exports = { hrtime, uptime };
