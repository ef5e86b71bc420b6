async function count(name) {
  console.log(name, 1);
  await null;
  console.log(name, 2);
  await null;
  console.log(name, 3);
}

count('a');
count('b');
console.log('script ends');
