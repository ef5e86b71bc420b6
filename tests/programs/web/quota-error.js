const error = new QuotaExceededError('full', { quota: 1, requested: 2 });
console.log(error instanceof DOMException, error.name, error.code, error.quota, error.requested);
console.log(new QuotaExceededError().quota);

for (const options of [{ quota: -1 }, { quota: NaN }, { quota: 2, requested: 1 }]) {
  try {
    console.log(new QuotaExceededError('', options).quota);
  } catch ({ name }) {
    console.log(name);
  }
}
