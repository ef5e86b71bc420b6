const { open } = require('fs/promises');
const { Worker, isMainThread, workerData } = require('worker_threads');
if (isMainThread) {
  open(__filename).then(async (file) => {
    const send = () => new Worker(__filename, { workerData: file, transferList: [file] });
    const busy = file.stat();
    try {
      send();
    } catch (error) {
      console.log(error.name, error.message);
    }
    await busy;
    send();
    console.log(file.fd);
  });
} else {
  workerData.readFile('utf8').then((text) => workerData.close(console.log(text.slice(0, 14))));
}
