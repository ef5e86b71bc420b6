// Node 10 reads a file by four requests (open, stat, read, close), so immediates run in between.
let turns = 0;
let isDone = false;
require('fs').readFile(__filename, () => {
  isDone = true;
  console.log(turns >= 3);
});
(function turn() {
  for (const end = Date.now() + 20; Date.now() < end; );
  if (!isDone) setImmediate(() => turn(turns++));
})();
