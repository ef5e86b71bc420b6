const params = new URLSearchParams('?b=2&a=1&&b=%zz+%E9&c');
console.log(params, params.size, params.get('x'), params.getAll('b'), params.has('b', '3'));
params.sort();
console.log(`${params}`, params.keys(), params.entries());
params.set('b', "!'()*");
params.delete('c', 'other');
console.log(`${params}`);
params.forEach((value, name) => console.log(name, value, params.delete('b')));
for (const init of [{ a: [1, 2] }, new Map([['k', null]]), params, [[1]], ['ab']]) {
  try {
    console.log(new URLSearchParams(init));
  } catch (error) {
    console.log(error.code);
  }
}
