// A caught overflow of async calls leaves no other rejection, wherever in a call the stack ends.
let unhandled = [];
process.on('unhandledRejection', (reason) => unhandled.push(reason.name));

async function awaiting() {
  await awaiting();
}

async function returning() {
  return returning();
}

async function chaining() {
  await chaining().then(String);
}

const turn = () => new Promise(setImmediate);

/** Begins 2,000 small calls from the stack's end, to save time, and so many words further. */
function nearTheEnd(words, recurse) {
  let promise;
  (function descend() {
    let left = 2000;
    try {
      left = descend();
    } catch {
      // This is the end.
    }
    if (left === 0) promise = recurse(...Array(words));
    return left - 1;
  })();
  return promise;
}

async function main() {
  for (const recurse of [chaining, awaiting, returning]) {
    const caught = new Set();
    for (let words = 0; words < 64; words += 8)
      await nearTheEnd(words, recurse).catch((error) => caught.add(error.name));
    await turn();
    console.log(recurse.name, caught, unhandled);
    nearTheEnd(0, recurse);
    await turn();
    console.log('with no catch', unhandled);
    unhandled = [];
  }
}

main();
