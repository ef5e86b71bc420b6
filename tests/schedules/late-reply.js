// The stored schedules beside this file name its events. Neither may change.
const { exec } = require('child_process');
const fs = require('fs');

exec('echo child', (error, text) => {
  console.log(text.trim());
  let hasRead = false;
  fs.readFile(__filename, () => {
    hasRead = true;
    console.log('read');
  });
  setTimeout(() => {
    console.log('timer');
    process.exitCode = hasRead ? 0 : 3;
  }, 25);
});
