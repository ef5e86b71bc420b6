const vm = require('node:vm');

function attempt(code, timeout, sandbox = {}) {
  try {
    return vm.runInNewContext(code, sandbox, { timeout });
  } catch (error) {
    return error.message;
  }
}
const seen = {};
console.log(
  attempt('try { for (;;); } catch { caught = 1 } finally { ended = 1 }', 20, seen),
  seen,
);
console.log(attempt('6 * 7', 600_000), attempt('throw new Error("own")', 600_000));
console.log(attempt('attempt("for (;;);", 10) + "!"', 600_000, { attempt }));
console.log(attempt('attempt("for (;;);", 600000) + "!"', 30, { attempt }));
console.log(attempt('for (;;) now()', 10, { now: process.hrtime }));
// The engine makes these on first use, which must not bring the stop back.
console.log(new Intl.NumberFormat('en').format(1234), new Float32Array(1).length);
Promise.resolve().then(() => console.log(attempt('for (;;);', 5)));
setTimeout(() => console.log(attempt('for (;;);', 6)), 1);
