const { execFileSync } = require('node:child_process');

function describe() {
  const summer = new Date('2020-07-01T12:00Z');
  const hour = summer.toLocaleTimeString('en-GB');
  return [summer.getTimezoneOffset(), Date.parse('2020-01-01 00:00'), hour].join();
}

const forms = ['JST-9', 'UTC+3', 'GMT+3', 'GMT-3', 'EST5', 'EST5EDT', 'CET-1', 'XYZ+13', 'EST'];
for (const TZ of [...forms, ':Asia/Tokyo', 'posix/Asia/Tokyo', 'Etc/GMT+3']) {
  const args = ['-p', `(${describe})()`];
  const atStart = execFileSync(process.execPath, args, { env: { TZ }, encoding: 'utf8' }).trim();
  process.env.TZ = TZ;
  console.log(TZ, atStart, describe());
}
