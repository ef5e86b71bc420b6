new Promise(() => {}).then(() => console.log('promise'));

setInterval(() => console.log('interval'), 60000).unref();

setTimeout(() => console.log('timer'), 20);

process.on('exit', () => console.log('exit'));
