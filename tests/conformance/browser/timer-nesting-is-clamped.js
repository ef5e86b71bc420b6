// The seventh timer of a chain waits 4 ms, even if set by a microtask, and so does an interval's seventh
// beat. Only a timer with no delay is queued ahead of a task that is posted after it.
let runs = 0;
function judgeNext(what) {
  const run = runs;
  scheduler.postTask(() => console.log(what, run + 1, runs > run ? 'at once' : 'clamped'));
}

async function chain() {
  if (++runs === 8) return scheduler.postTask(startInterval);
  await null;
  setTimeout(chain);
  judgeNext('timer');
}
setTimeout(chain);

function startInterval() {
  runs = 0;
  const interval = setInterval(() => {
    if (++runs === 7) clearInterval(interval);
    else judgeNext('beat');
  });
}
