function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const start = process.hrtime.bigint();
const [seconds, nanoseconds] = process.hrtime();
const middle = BigInt(seconds) * 10n ** 9n + BigInt(nanoseconds);
console.log(start <= middle, middle <= process.hrtime.bigint());

const [, borrowed] = process.hrtime([0, 1e9 - 1]);
console.log(Number.isInteger(borrowed), borrowed >= 0, borrowed < 1e9);
attempt(() => process.hrtime(1));
attempt(() => process.hrtime([1]));

const before = process.uptime();
setTimeout(() => console.log(process.uptime() - before >= 0.01), 20);
