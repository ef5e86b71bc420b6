interface Bindings {
  socket_option: {
    /** `name` is one from the table in socket_option.c, such as "TCP_NODELAY". */
    get(fd: number, name: string): Status;
    set(fd: number, name: string, value: number): Status;
    resetOnClose(fd: number): Status;
  };
}
