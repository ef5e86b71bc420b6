// A yield has the priority and signal of its task, even after an await. A timer's has none.
const post = (name, priority) => scheduler.postTask(() => console.log(name), { priority });
const controller = new TaskController({ priority: 'background' });
async function work() {
  post('visible 1');
  await scheduler.yield();
  console.log('resumed in the background');
  await new Promise((resolve) => setTimeout(resolve));
  post('visible 2');
  await scheduler.yield();
  console.log('still in the background');
  setTimeout(async () => {
    post('visible 3');
    await scheduler.yield();
    console.log('timer resumed');
    controller.abort('aborted');
  });
  await scheduler.yield();
}
scheduler.postTask(work, { signal: controller.signal }).catch(console.log);
