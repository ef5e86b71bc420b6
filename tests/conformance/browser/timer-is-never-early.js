// No timer fires before its delay, by performance.now(), which Chromium rounds to a tenth of a millisecond.
(async () => {
  let early = 0;
  for (let count = 0; count < 20; count++) {
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 2));
    if (performance.now() - start < 1.8) early++;
  }
  console.log('early:', early);
})();
