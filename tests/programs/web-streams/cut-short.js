// Compressed data that ends too soon fails the close too.
const { gzipSync } = require('node:zlib');

async function main() {
  for (const end of [-4, undefined]) {
    const { readable, writable } = new DecompressionStream('gzip');
    const writer = writable.getWriter();
    const steps = [writer.write(gzipSync('text').subarray(0, end)), writer.close()];
    const [, ...outcomes] = await Promise.allSettled([...steps, Array.fromAsync(readable)]);
    console.log(outcomes.map(({ status, reason }) => reason?.name ?? status));
  }
}

main();
