// What `rondo trace --no-calls` costs a busy HTTP server, with every event written to a file.
// usage: node bench/tracing.mjs RONDO [RUNS]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const [rondo, runs = '5'] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rondo-bench-'));
try {
  const [results, trace] = ['results.json', 'trace.jsonl'].map((name) => path.join(folder, name));
  execFileSync('python3', [
    fileURLToPath(new URL('run', import.meta.url)),
    ...['-n', runs, '--only', 'http-hello', '--json', results],
    `plain='${rondo}'`,
    `traced='${rondo}' trace --no-calls --max-events=0 -o '${trace}'`,
  ]);
  const { plain, traced } = JSON.parse(fs.readFileSync(results, 'utf8'))['http-hello'];
  if (!plain || !traced) throw new Error('the server failed under load');
  const cells = [plain[0].toFixed(1), traced[0].toFixed(1), (traced[0] / plain[0]).toFixed(2)];
  console.log('\n| CPU for a request, in µs | plain | trace --no-calls | ratio |');
  console.log(`|---|---|---|---|\n| http-hello | ${cells.join(' | ')} |`);
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
