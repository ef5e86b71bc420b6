interface InterfaceAddress {
  name: string;
  address: string;
  netmask: string;
  prefix: number;
  mac: ArrayBuffer;
  internal: boolean;
  /** Only for IPv6. */
  scopeid?: number;
}

interface Bindings {
  os: {
    names(): Record<'type' | 'hostname' | 'release' | 'version' | 'machine', string> | Status;
    /** The texts are bytes, as Latin-1. */
    user():
      | { uid: number; gid: number; username: string; homedir: string; shell: string | null }
      | Status;
    /** Empty, unless the run has its own temporary folder and the caller keeps a cache. */
    cacheFolder(): string;
    usableProcessors(): number;
    getPriority(pid: number): { priority: number } | Status;
    setPriority(pid: number, priority: number): Status;
    addresses(): InterfaceAddress[] | Status;
  };
}
