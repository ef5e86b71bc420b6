for (const zone of ['Asia/Tokyo', 'America/New_York', 'UTC', 'Europe/Amsterdam']) {
  process.env.TZ = zone;
  const summer = new Date('2020-07-01T12:00:00Z');
  console.log(summer.getHours(), summer.getTimezoneOffset(), Date.parse('2020-01-01T00:00'));
  console.log(new Intl.DateTimeFormat('en', { hour: 'numeric' }).resolvedOptions().timeZone);
}
