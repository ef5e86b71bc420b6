// A controller moves its tasks to another queue, where they keep their age, or rejects them.
const attempt = (work) => {
  try {
    console.log(work());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};
const post = (name, options) =>
  scheduler.postTask(() => console.log(name), options).catch((why) => console.log(name, String(why)));
const controller = new TaskController({ priority: 'background' });
const { signal } = controller;
const follower = TaskSignal.any([], { priority: signal });
signal.onprioritychange = (event) => {
  console.log(event.previousPriority, 'to', signal.priority, 'while the follower is', follower.priority);
  attempt(() => controller.setPriority('background'));
};
post('first');
post('moved', { signal });
post('fixed', { signal, priority: 'background' });
post('follower', { signal: follower });
post('last');
controller.setPriority('user-visible');

const aborter = new AbortController();
aborter.signal.onabort = () => queueMicrotask(() => console.log('abort listener'));
post('aborted', { signal: aborter.signal, delay: 1e6 });
aborter.abort();
post('too late', { signal: aborter.signal });

const own = new TaskController();
scheduler
  .postTask(() => queueMicrotask(() => own.abort('by its own microtask')), { signal: own.signal })
  .catch(console.log);
