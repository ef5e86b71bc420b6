// The work is done and the cache closed, but its sweeper still runs.
//
//   rondo doctor --timeout=1 examples/doctor/alive.js
class Cache {
  entries = new Map();

  constructor() {
    this.sweeper = setInterval(() => this.entries.clear(), 30_000);
  }

  close() {
    this.entries.clear();
  }
}

const cache = new Cache();
cache.entries.set('answer', 42);
cache.close();
console.log('done');
