// Marks and measures reach the timeline at once, and observers in an immediate.
const brief = (entries) => entries.map(({ name, entryType }) => `${entryType} ${name}`);

performance.mark('b', { startTime: 20 });
new PerformanceObserver((list) => console.log('buffered', brief(list.getEntries()))).observe({
  type: 'mark',
  buffered: true,
});
setImmediate(() => console.log('immediate'));
new PerformanceObserver((list) => console.log(brief(list.getEntries()))).observe({
  entryTypes: ['function'],
});
console.log(performance.mark('a', { startTime: 5, detail: { n: 1 } }));
console.log(performance.measure('span', 'a', 'b').toJSON());
console.log(performance.measure('back', { end: 'b', duration: 4 }).startTime);
console.log(brief(performance.getEntries()), performance.timerify(Math.max)(1, 2));

performance.clearMarks('a');
try {
  performance.measure('lost', 'a');
} catch (error) {
  console.log(error.name, error.message);
}
