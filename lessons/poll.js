const fs = require('fs');

fs.stat(__filename, () => {
  console.log('the answer has come');
});

Promise.resolve().then(() => console.log('microtask'));
console.log('asked about a file');
