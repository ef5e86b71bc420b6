// How many microtasks a fetch that needs no network takes to settle.
async function count(name, ...args) {
  let turns = 0;
  let isSettled = false;
  const turn = () => isSettled || (turns++, queueMicrotask(turn));
  turn();
  const stop = () => (isSettled = true);
  await fetch(...args).then(stop, stop);
  console.log(name, turns);
}

(async () => {
  await count('data', 'data:,x');
  await count('invalid', 'no URL');
  await count('aborted', 'data:,x', { signal: AbortSignal.abort() });
  await count('unknown scheme', 'about:blank');
})();
