// A histogram keeps values to its number of significant figures.
const { createHistogram } = require('node:perf_hooks');

for (const options of [{}, { lowest: 10, highest: 6000, figures: 1 }]) {
  const histogram = createHistogram(options);
  console.log(histogram.minBigInt, histogram.max, histogram.mean, histogram.percentiles);
  for (const value of [1, 5, 77, 5000, 123456n, 9e6, 2 ** 40]) histogram.record(value);
  const { count, exceeds, min, max, mean, stddev, percentiles } = histogram;
  console.log(count, exceeds, min, max, mean.toPrecision(9), stddev.toPrecision(9));
  console.log(percentiles, histogram.percentile(60));
}
