for (const name of ['a', 'b']) {
  setTimeout(() => {
    console.log('timer', name);
    Promise.resolve().then(() => console.log('promise', name));
  }, 0);
}

const end = Date.now() + 5;
while (Date.now() < end);
