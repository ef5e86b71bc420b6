const map = new Map(Object.entries({ a: 1, b: 2, c: 3 }));
for (const iterator of [map.keys(), map.values(), map.entries(), new Set('abc').values()]) {
  iterator.next();
  console.log(Array.from(iterator), iterator.next());
}
class List extends Array {}
console.log(List.from(map.keys()), Array.from.name, Array.from.length);
console.log(
  Array.from(
    map.values(),
    function (n, i) {
      return n * this.by + i;
    },
    { by: 10 },
  ),
);
