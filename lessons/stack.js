function inner() {
  console.log('inner');
}

function outer() {
  console.log('outer begins');
  inner();
  console.log('outer ends');
}

setTimeout(() => console.log('timer'), 0);
outer();
