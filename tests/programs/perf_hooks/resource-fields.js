// A resource's entry tells of interim responses, of its content and of whether it blocks rendering.
const NAMES = [
  'responseStart',
  'firstInterimResponseStart',
  'finalResponseHeadersStart',
  'renderBlockingStatus',
  'contentType',
  'contentEncoding',
];

function show(timing, body) {
  const entry = performance.markResourceTiming(timing, 'url', 'fetch', globalThis, '', body, 200);
  console.log(NAMES.map((name) => [name in entry.toJSON(), entry[name]]).join(' '));
}

show({ startTime: 1, finalNetworkResponseStartTime: 5 });
show(
  {
    startTime: 1,
    firstInterimNetworkResponseStartTime: 4,
    finalNetworkResponseStartTime: 5,
    renderBlocking: true,
  },
  { contentType: 'text/plain', contentEncoding: 'gzip' },
);
