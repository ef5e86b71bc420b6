interface Bindings {
  signal: {
    create(owner: { onSignal(number: number): void }): Box;
    start(box: Box, number: number): Status;
    kill(pid: number, number: number): Status;
  };
}
