// An idle port gets one task. Once that has run, each message that waits gets its own.
setTimeout(() => {
  const [a, b] = [new MessageChannel(), new MessageChannel()];
  a.port2.onmessage = b.port2.onmessage = ({ data }) => {
    console.log(data);
    setTimeout(() => console.log('timer of', data));
  };
  for (const n of [1, 2, 3]) {
    a.port1.postMessage(`a${n}`);
    b.port1.postMessage(`b${n}`);
  }
  setTimeout(() => console.log('timer'));
});
