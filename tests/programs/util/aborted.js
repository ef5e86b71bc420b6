const { aborted } = require('util');

const controller = new AbortController();
aborted(controller.signal, controller).then((event) => console.log(event.type));
controller.abort();
