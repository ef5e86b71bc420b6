const detail = { seen: new Set([1]) };
const entries = [performance.mark('a', { detail }), performance.measure('b', { start: 0, detail })];
detail.seen.add(2);
for (const entry of entries) console.log(entry.detail);
console.log(performance.mark('none').detail, performance.mark('zero', { detail: 0 }).detail);
try {
  performance.mark('refused', { detail() {} });
} catch (error) {
  console.log(error.name, performance.getEntriesByName('refused').length);
}
