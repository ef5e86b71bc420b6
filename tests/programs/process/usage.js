function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const before = process.memoryUsage();
console.log(
  Object.keys(before),
  before.heapUsed > 0,
  before.heapUsed <= before.heapTotal,
  before.heapTotal < 100e6,
);
const kept = Array.from({ length: 500_000 }, (_, index) => ({ index, next: index + 1 }));
console.log(process.memoryUsage().heapUsed - before.heapUsed > 10e6, kept.length);
const bytes = new Uint8Array(new ArrayBuffer(50e6)).fill(1);
console.log(process.memoryUsage().arrayBuffers >= bytes.length, process.memoryUsage.rss() > 50e6);

const total = process.cpuUsage();
console.log(Object.keys(total), process.cpuUsage(total).user < total.user);
console.log(Object.keys(process.resourceUsage()));
for (const previous of [1, {}, { user: -1, system: 0 }]) attempt(() => process.cpuUsage(previous));
