const fs = require('fs');

fs.stat(__filename, () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  console.log('poll');
});
