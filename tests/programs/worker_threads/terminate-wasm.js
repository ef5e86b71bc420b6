// terminate() ends WebAssembly too, and runs no catch or finally around it.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

// Of a function of one i32, which is number 1. Number 0 is imported.
const bodies = {
  loop: [0x03, 0x40, 0x0c, 0, 0x0b],
  calls: [0x03, 0x40, 0x20, 0, 0x10, 0, 0x0c, 0, 0x0b],
  // if (n) { f(n - 1); f(n - 1); }
  recursion: [0x20, 0, 0x04, 0x40, ...twice(0x20, 0, 0x41, 1, 0x6b, 0x10, 1), 0x0b],
  // for (;;) try { for (;;); } catch {}
  catching: [0x03, 0x40, 0x06, 0x40, 0x03, 0x40, 0x0c, 0, 0x0b, 0x19, 0x0b, 0x0c, 0, 0x0b],
};

function twice(...code) {
  return [...code, ...code];
}

function compile(body) {
  const sized = (...bytes) => [bytes.length, ...bytes];
  const sections = [
    [1, sized(1, 0x60, 1, 0x7f, 0)],
    [2, sized(1, 1, 0x6d, 1, 0x67, 0, 0)],
    [3, sized(1, 0)],
    [7, sized(1, 1, 0x66, 0, 1)],
    [10, sized(1, ...sized(0, ...body, 0x0b))],
  ];
  const module = new WebAssembly.Module(
    Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...sections.flat(2)),
  );
  return new WebAssembly.Instance(module, { m: { g() {} } }).exports.f;
}

async function main() {
  for (const name of [...Object.keys(bodies), 'nested']) {
    const cells = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(__filename, { workerData: { name, cells } });
    await new Promise((resolve) => worker.once('message', resolve));
    await new Promise((resolve) => setTimeout(resolve, 10));
    console.log(name, await worker.terminate(), cells[0]);
  }
}

if (isMainThread) {
  main();
} else if (workerData.name === 'nested') {
  const inner = new Worker(__filename, { workerData: { ...workerData, name: 'loop' } });
  inner.on('message', () => parentPort.postMessage(0));
} else {
  const { name, cells } = workerData;
  const run = compile(bodies[name]);
  try {
    parentPort.postMessage(0);
    run(60);
  } catch {
    cells[0] = 1;
  } finally {
    cells[0] += 2;
  }
}
