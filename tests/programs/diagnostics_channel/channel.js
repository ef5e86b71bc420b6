const dc = require('node:diagnostics_channel');

const channel = dc.channel('news');
console.log(channel === dc.channel('news'), channel.hasSubscribers, dc.hasSubscribers('other'));
process.on('uncaughtException', (error) => console.log('uncaught', error.message));

function once(message, name) {
  console.log('once', message, name, channel.unsubscribe(once));
  throw new Error('from a subscriber');
}
dc.subscribe('news', once);
channel.subscribe((message) => console.log('always', message));
channel.publish(1);
channel.publish(2);
console.log(dc.unsubscribe('news', once), dc.hasSubscribers('news'));

const store = {
  run: (value, next) => (console.log('store', value), next()),
  withScope: (value) => (console.log('store', value), { [Symbol.dispose]() {} }),
};
const stored = dc.channel('stored');
stored.bindStore(store, (message) => message * 2);
console.log(stored.runStores(4, Math.max, null, 1, 2), stored.unbindStore(store));
console.log(stored.hasSubscribers);
