// Does the work of a workload with only what the engine has: no checks of arguments, and no events.
// usage: bench-bare-engine by-hand.js WORKLOAD
/* global host */

/**
 * Small Buffers are views of a pool, and programs can see that, so these are too. Arrays that share
 * nothing would be faster. The text is known to be ASCII.
 */
function buffers() {
  const POOL_SIZE = 8192;
  let pool;
  let used = POOL_SIZE;
  function allocate(size) {
    if (used + size > POOL_SIZE) [pool, used] = [new ArrayBuffer(POOL_SIZE), 0];
    used += size;
    return new Uint8Array(pool, used - size, size);
  }
  function encode(text) {
    const bytes = allocate(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }
  function decode(bytes) {
    let text = '';
    for (let i = 0; i < bytes.length; i++) text += String.fromCharCode(bytes[i]);
    return text;
  }
  function copy(from, to, at) {
    for (let i = 0; i < from.length; i++) to[at + i] = from[i];
  }
  function write32(bytes, value, at) {
    for (let i = 0; i < 4; i++) bytes[at + i] = value >>> (24 - 8 * i);
  }
  const read32 = (bytes, at) =>
    ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) >>> 0;

  function parse(i) {
    const head = allocate(8);
    write32(head, i, 0);
    write32(head, 5, 4);
    const body = encode('hello');
    const packet = allocate(head.length + body.length);
    copy(head, packet, 0);
    copy(body, packet, head.length);
    // Faster than subarray, which looks for a species.
    const rest = new Uint8Array(pool, packet.byteOffset + 8, packet.length - 8);
    return decode(rest).length + read32(packet, 4);
  }
  let total = 0;
  for (let i = 0; i < 1_000_000; i++) total += parse(i);
  return total === 10_000_000;
}

function localeFormat() {
  const numbers = new Intl.NumberFormat('en-US');
  const dates = new Intl.DateTimeFormat('en-US');
  let length = 0;
  for (let i = 0; i < 20_000; i++) {
    length += numbers.format(i * 1234.5).length + dates.format(new Date(i * 864e5)).length;
  }
  return length > 0;
}

/** The objects pass through two queues, of a stream's usual length. */
function streams() {
  const COUNT = 1_000_000;
  const HIGH_WATER_MARK = 16;
  const read = [];
  const transformed = [];
  let total = 0;
  for (let sent = 0; sent < COUNT;) {
    const length = Math.min(HIGH_WATER_MARK, COUNT - sent);
    for (let i = 0; i < length; i++) read[i] = { n: sent++ };
    for (let i = 0; i < length; i++) transformed[i] = { n: read[i].n & 1 };
    for (let i = 0; i < length; i++) total += transformed[i].n;
  }
  return total === COUNT / 2;
}

const WORK = { 'buffers.js': buffers, 'locale-format.js': localeFormat, 'streams.js': streams };
if (WORK[host.args[1].split('/').pop()]()) console.log('ok');
