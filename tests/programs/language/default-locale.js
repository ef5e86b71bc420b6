const { execFileSync } = require('node:child_process');

function describe() {
  const { locale } = new Intl.NumberFormat().resolvedOptions();
  const date = new Date(2020, 10, 25).toLocaleDateString();
  console.log(locale, (1234.5).toLocaleString(), date, '\u00e4'.localeCompare('z'));
}

const script = `(${describe})(); new worker_threads.Worker(${JSON.stringify(`(${describe})()`)}, { eval: true })`;
for (const env of [
  {},
  { LANG: 'C' },
  { LANG: 'C.UTF-8' },
  { LANG: 'de_DE.UTF-8' },
  { LANG: 'de_DE@euro' },
  { LANG: 'en_CA.UTF-8' },
  { LANG: 'de_DE.UTF-8', LC_ALL: 'sv_SE.UTF-8' },
  { LANG: 'de_DE.UTF-8', LC_MESSAGES: 'en_GB' },
])
  console.log(env, execFileSync(process.execPath, ['-e', script], { env, encoding: 'utf8' }));
