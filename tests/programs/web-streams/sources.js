const fs = require('fs');
const { buffer, text } = require('stream/consumers');

(async () => {
  console.log(
    (await buffer(new Blob([Buffer.alloc(200000)]).stream())).length,
    await text(new Blob([]).stream()),
  );
  const reader = new Blob(['abc']).stream().getReader({ mode: 'byob' });
  for (let i = 0; i < 3; i++)
    console.log(await reader.read(new Uint8Array(2)).then(({ done, value }) => [done, value]));

  const handle = await fs.promises.open(__filename);
  const stream = handle.readableWebStream({ autoClose: true });
  try {
    handle.readableWebStream();
  } catch (error) {
    console.log(error.message);
  }
  console.log((await text(stream)) === fs.readFileSync(__filename, 'utf8'));
  await handle.close();
})();
