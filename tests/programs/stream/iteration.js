const { Readable } = require('stream');

async function main() {
  const stream = Readable.from([1, 2, 3, 4]);
  const kept = stream.iterator({ destroyOnReturn: false });
  console.log(await Promise.all([kept.next(), kept.next(), kept.return()]), stream.destroyed);
  for await (const item of stream) if (item === 3) break;
  console.log(stream.destroyed);

  const ready = new Readable({ read() {} });
  ready.push('a');
  const step = ready[Symbol.asyncIterator]().next();
  step.then(() => console.log('chunk'));
  await Promise.resolve().then(() => console.log('next microtask'));

  const doubled = Readable.from([1, 2, 3]).map((item) => item * 2);
  console.log(await doubled.drop(1).toArray());
}
main();
