// Draws the results of `bench/run --json` as an SVG: each figure over the fastest Node's.
// usage: node bench/chart.mjs RESULTS
import fs from 'node:fs';

const COLOURS = { rondo: '#d9480f', node: '#868e96', bun: '#1c7ed6', deno: '#2f9e44' };
const [COLUMNS, PANEL_WIDTH, PANEL_HEIGHT, ROW_HEIGHT, BAR_LEFT, BAR_WIDTH] = [
  4, 230, 125, 17, 60, 120,
];

const results = Object.entries(JSON.parse(fs.readFileSync(process.argv[2], 'utf8')));

function panelOf([workload, figures], index) {
  const bars = Object.keys(figures).filter((name) => figures[name]);
  const costsOf = (names) => names.map((name) => figures[name][0]);
  const longest = Math.max(...costsOf(bars));
  const node = Math.min(...costsOf(bars.filter((name) => name.startsWith('node'))));
  const rows = bars.map((name, row) => {
    const [y, width] = [12 + row * ROW_HEIGHT, (BAR_WIDTH * figures[name][0]) / longest];
    const ratio = (figures[name][0] / node).toFixed(2);
    return (
      `<text y="${y + 11}">${name}</text>` +
      `<rect x="${BAR_LEFT}" y="${y}" width="${width.toFixed(1)}" height="13" rx="2" fill="${COLOURS[name.split(' ')[0]]}"/>` +
      `<text x="${(BAR_LEFT + width + 5).toFixed(1)}" y="${y + 11}">${ratio}</text>`
    );
  });
  const [x, y] = [
    16 + (index % COLUMNS) * PANEL_WIDTH,
    56 + Math.floor(index / COLUMNS) * PANEL_HEIGHT,
  ];
  return `<g transform="translate(${x} ${y})"><text y="4" font-weight="bold" font-size="13">${workload}</text>${rows.join('')}</g>`;
}

const [width, height] = [
  16 + COLUMNS * PANEL_WIDTH,
  48 + Math.ceil(results.length / COLUMNS) * PANEL_HEIGHT,
];
console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#212529">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="26" font-size="15">Cost over the fastest Node's. Shorter is better.</text>
${results.map(panelOf).join('\n')}
</svg>`);
