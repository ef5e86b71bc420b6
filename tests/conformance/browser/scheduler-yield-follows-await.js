// A yield inherits from the code that awaited, whoever settles what it waited for.
const post = (name) => scheduler.postTask(() => console.log(name));
async function yieldBeside(name) {
  const other = post(`task beside ${name}`);
  await scheduler.yield();
  console.log(name);
  await other;
}
function gate() {
  const { promise, resolve } = Promise.withResolvers();
  return [promise, resolve];
}
async function main() {
  const background = { priority: 'background' };
  const [first, openFirst] = gate();
  const waiting = scheduler.postTask(async () => {
    await first;
    await yieldBeside('background, woken by an urgent task');
  }, background);
  scheduler.postTask(() => scheduler.postTask(openFirst, { priority: 'user-blocking' }), background);
  await waiting;

  await scheduler.postTask(() => {}, background);
  await yieldBeside('the script, after a background task');

  const [second, openSecond] = gate();
  scheduler.postTask(openSecond, background);
  await second.then(() => yieldBeside("the script's reaction"));

  const [third, openThird] = gate();
  scheduler.postTask(() => queueMicrotask(() => openThird(yieldBeside('a microtask'))), background);
  await third;

  const [fourth, openFourth] = gate();
  const controller = new AbortController();
  const aborted = async () => {
    await fourth;
    controller.abort('aborted');
    await scheduler.yield();
    console.log('not aborted');
  };
  const task = scheduler.postTask(aborted, { signal: controller.signal });
  scheduler.postTask(openFourth);
  await task.catch(console.log);
}
main();
