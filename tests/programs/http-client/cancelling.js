// Each way to give a request up, before it has a socket and while it waits for the answer.
const http = require('http');
const { eventsOf, serve } = require('./fixtures/peer');

const ways = {
  abort: (request) => request.abort(),
  destroy: (request) => request.destroy(),
  error: (request) => request.destroy(Object.assign(new Error(), { code: 'MINE' })),
  signal: (request, controller) => controller.abort(),
  timeout: (request) => request.setTimeout(1, () => request.destroy()),
};
let onArrival;

serve(() => onArrival?.()).then(async (target) => {
  for (const [name, cancel] of Object.entries(ways)) {
    for (const when of ['early', 'late']) {
      if (name === 'timeout' && when === 'early') continue;
      const controller = new AbortController();
      const request = http.get({ ...target, agent: false, signal: controller.signal });
      const events = eventsOf(request);
      onArrival = () => cancel(request, controller);
      if (when === 'early') onArrival();
      console.log(`${name}, ${when}:`, await events);
    }
  }
  console.log(await eventsOf(http.get({ ...target, agent: false, signal: AbortSignal.abort() })));
});
