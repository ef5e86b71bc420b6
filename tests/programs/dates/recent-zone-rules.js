// Changes to the clocks that Debian 12's ICU lacks, and zones whose rules have an odd form.
const { Worker, isMainThread } = require('node:worker_threads');

const HOUR = 3_600_000;

function changesIn(year) {
  const offsetAt = (time) => new Date(time).getTimezoneOffset();
  const changes = [offsetAt(Date.UTC(year, 0))];
  for (let time = Date.UTC(year, 0); time < Date.UTC(year + 1, 0); time += HOUR)
    if (offsetAt(time) !== offsetAt(time - HOUR)) changes.push(new Date(time), offsetAt(time));
  return changes;
}

const zones = `America/Mexico_City Mexico/General Africa/Cairo Asia/Almaty America/Asuncion
  America/Nuuk America/Ciudad_Juarez Antarctica/Vostok Asia/Jerusalem Europe/Dublin
  Australia/Lord_Howe SystemV/EST5EDT`.split(/\s+/);

if (isMainThread) {
  for (const zone of zones) {
    process.env.TZ = zone;
    for (const year of [2022, 2024, 2040]) console.log(zone, ...changesIn(year));
  }
  process.env.TZ = 'Africa/Cairo';
  console.log(new Date(2024, 3, 26, 0, 30), new Date(2024, 9, 31, 23, 30));

  for (const timeZone of ['Europe/Dublin', 'Africa/Windhoek', 'America/Mexico_City']) {
    const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'long' });
    console.log(format.format(Date.UTC(2024, 0, 15)), format.format(Date.UTC(2024, 6, 15)));
  }
  new Worker(__filename);
} else {
  for (const timeZone of zones.slice(0, -1))
    console.log(timeZone, new Date('2025-07-01T12:00Z').toLocaleTimeString('en-GB', { timeZone }));
}
