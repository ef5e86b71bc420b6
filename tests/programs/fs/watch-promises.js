const fs = require('fs');
const { show } = require('./fixtures/scratch');

const { watch } = fs.promises;
show(
  async () => {
    const controller = new AbortController();
    const changes = watch('.', { signal: controller.signal });
    const pending = [changes.next(), changes.next()];
    for (const name of 'ab') fs.mkdirSync(name);
    console.log(await Promise.all(pending));
    setImmediate(() => controller.abort());
    return changes.next();
  },
  async () => {
    const changes = watch('.', { maxQueue: 1, overflow: 'error' });
    const first = changes.next();
    for (const name of 'cdef') fs.mkdirSync(name);
    await first;
    await new Promise(setImmediate);
    return changes.next();
  },
  () => watch('missing').next(),
);
