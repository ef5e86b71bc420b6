// The file goes into the hash, but nothing reads the digest, so the stream never ends.
//
//   rondo doctor examples/doctor/unread.js
const { createHash } = require('node:crypto');
const { createReadStream } = require('node:fs');
const { finished } = require('node:stream/promises');

const hash = createReadStream(__filename).pipe(createHash('sha256'));
finished(hash).then(() => console.log('hashed'));
