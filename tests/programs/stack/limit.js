const deep = (depth) => (depth === 0 ? new Error('deep') : deep(depth - 1));

console.log(Error.stackTraceLimit, deep(300).stack.split('\n').length);
for (const limit of [0, 2, 250, -1, 'none']) {
  Error.stackTraceLimit = limit;
  console.log(limit, deep(300).stack?.split('\n').length);
}
