/** How many of `sorted` have a key of at most `limit`. */
export function countUpTo<T>(sorted: readonly T[], limit: number, keyOf: (entry: T) => number) {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (keyOf(sorted[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of `sorted` have happened by `step`. */
export const countBy = (sorted: readonly { step: number }[], step: number) =>
  countUpTo(sorted, step, (entry) => entry.step);
