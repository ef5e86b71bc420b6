interface Bindings {
  multicast: {
    setInterface(fd: number, link: string): Status;
    setMembership(
      fd: number,
      joins: boolean,
      group: string,
      link?: string,
      source?: string,
    ): Status;
  };
}
