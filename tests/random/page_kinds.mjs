// The steps of a page, in forms with no races. Whatever has a delay spins until it is overdue, and a
// frame is requested only when nothing else is left to run.

const PRIORITIES = ['background', 'user-visible', 'user-blocking'];
const priority = (other) => `'${PRIORITIES[other % PRIORITIES.length]}'`;

export const PAGE_PRELUDE = `const timers = {}, idles = {}, rejected = [], whenReported = {}, bodies = {};
const log = (word) => console.log(String(word));
const spin = (ms) => { for (const end = performance.now() + ms + 0.3; performance.now() < end; ); };
const pick = (table, n) => { const all = Object.values(table); return all[n % all.length]; };
const reject = (id, body) => { whenReported[id] = body; rejected.push(Promise.reject(id)); };
const handleOldest = (body) => { if (rejected.length > 0) rejected.shift().catch(body); };
const timer = (body, ms) => { const id = setTimeout(body, ms); spin(4); return id; };
const nest = (depth, body) => timer(depth > 1 ? () => nest(depth - 1, body) : body, 0);
const controllers = [new TaskController(), new TaskController()];
const channels = [new MessageChannel(), new MessageChannel()];
const send = (target, id, body) => { bodies[id] = body; target.postMessage(id); };
for (const target of [window, ...channels.map(({ port2 }) => port2)]) {
  target.onmessage = ({ data }) => bodies[data]();
  target.addEventListener('message', () => log('heard'));
}
const waiting = new Set(), frames = [];
const idle = (body) => {
  const id = requestIdleCallback(() => { waiting.delete(id); body(); });
  waiting.add(id);
  return id;
};
const cancelIdle = (id) => { waiting.delete(id); cancelIdleCallback(id); };
const requestFrames = () => {
  if (waiting.size > 0) requestIdleCallback(requestFrames);
  else for (const body of frames.splice(0)) requestAnimationFrame(body);
};
const frame = (body) => { if (frames.push(body) === 1) requestIdleCallback(requestFrames); };
const onUncaught = (id) => log('uncaught:' + id);
const onUnhandled = (id) => { log('unhandled:' + id); if (whenReported[id]) whenReported[id](); };
const onHandled = () => log('handled');`;

export const PAGE_KINDS = {
  zeroTimer: { weight: 6, source: ({ id, body }) => `timers[${id}] = timer(() => {${body}}, 0);` },
  delayedTimer: {
    weight: 3,
    source: ({ id, body }) => `timers[${id}] = timer(() => {${body}}, 1);`,
  },
  nestedTimer: {
    weight: 1,
    source: ({ other, body }) => `nest(${3 + (other % 5)}, () => {${body}});`,
  },
  pageInterval: {
    weight: 1,
    source: ({ id, other, body }) =>
      `{ let beats = 0; const id = timers[${id}] = setInterval(() => {` +
      `if (++beats === 2) clearInterval(id); spin(4); ${body}}, ${other % 2}); spin(4); }`,
  },
  windowMessage: { weight: 2, source: ({ id, body }) => `send(window, ${id}, () => {${body}});` },
  portMessage: {
    weight: 4,
    source: ({ id, other, body }) => `send(channels[${other % 2}].port1, ${id}, () => {${body}});`,
  },
  postTask: {
    weight: 4,
    source: ({ other, body }) =>
      `scheduler.postTask(() => {${body}}, { priority: ${priority(other)} });`,
  },
  delayedTask: {
    weight: 1,
    source: ({ other, body }) =>
      `scheduler.postTask(() => {${body}}, { priority: ${priority(other)}, delay: 1 }); spin(9);`,
  },
  controlledTask: {
    weight: 2,
    source: ({ other, body }) =>
      `scheduler.postTask(() => {${body}}, { signal: controllers[${other % 2}].signal });`,
  },
  yield: {
    weight: 2,
    source: ({ other, body }) =>
      `scheduler.postTask(async () => { await scheduler.yield(); ${body}}, ` +
      `{ priority: ${priority(other)} });`,
  },
  frame: { weight: 2, source: ({ body }) => `frame(() => {${body}});` },
  idle: { weight: 2, source: ({ id, body }) => `idles[${id}] = idle(() => {${body}});` },
  dispatch: {
    weight: 1,
    source: ({ body }) =>
      `{ const target = new EventTarget(); target.addEventListener('x', () => {${body}});` +
      `target.dispatchEvent(new Event('x')); }`,
  },
  setPriority: {
    weight: 2,
    isLeaf: true,
    source: ({ other }) => `controllers[${other % 2}].setPriority(${priority(other)});`,
  },
  abortTasks: {
    weight: 1,
    isLeaf: true,
    source: ({ id, other }) =>
      `controllers[${other % 2}].abort('abort${id}'); controllers[${other % 2}] = new TaskController();`,
  },
  cancelIdle: {
    weight: 1,
    isLeaf: true,
    source: ({ other }) => `cancelIdle(pick(idles, ${other}));`,
  },
};
