const failing = (name) => ({
  [Symbol.dispose]() {
    throw name;
  },
});
const show = (error) =>
  error instanceof globalThis.SuppressedError
    ? [show(error.error), show(error.suppressed)]
    : (error?.name ?? error);

function attempt(work) {
  try {
    work();
  } catch (error) {
    console.log(show(error));
  }
}
attempt(() => {
  using _a = failing('a'),
    _b = failing('b');
  throw 'body';
});
attempt(() => {
  using _a = failing('a');
  throw undefined;
});
attempt(() => {
  using _a = failing('only');
  return 1;
});
for (const value of [1, {}, { [Symbol.dispose]: 1 }]) {
  attempt(() => {
    using _a = failing('a'),
      _bad = value;
  });
}
