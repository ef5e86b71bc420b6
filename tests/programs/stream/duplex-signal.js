const { Duplex, PassThrough } = require('stream');
for (const Type of [Duplex, PassThrough]) {
  const controller = new AbortController();
  new Type({ signal: controller.signal }).on('error', (error) => console.log(error.name));
  controller.abort();
}
