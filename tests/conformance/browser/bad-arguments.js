// Each function names itself and what is wrong.
const attempt = (work) => {
  try {
    console.log(work());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
};
attempt(() => setTimeout());
attempt(() => requestAnimationFrame(1));
attempt(() => cancelAnimationFrame());
attempt(() => requestIdleCallback('code'));
attempt(() => queueMicrotask({}));
attempt(() => reportError());
attempt(() => postMessage());
attempt(() => postMessage(1, 'nowhere'));
attempt(() => new TaskController({ priority: 'urgent' }));
attempt(() => new MessagePort());
attempt(() => new TaskSignal());
attempt(() => new PromiseRejectionEvent('x'));
attempt(() => new PromiseRejectionEvent('x', {}));
for (const options of [{ priority: 'urgent' }, { delay: -1 }, { delay: NaN }, { signal: 1 }, 1]) {
  scheduler.postTask(() => {}, options).catch((error) => console.log(error.name, error.message));
}
