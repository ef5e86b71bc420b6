type NameServer = { host: string; port: number };
type DnsField = number | string | string[] | ArrayBuffer;
type DnsAnswer = [type: number, ttl: number, ...fields: DnsField[]];

interface Bindings {
  resolver: {
    /** Gives a handle, which closes as it calls `onReply`, or else c-ares' status. */
    ask(
      owner: { onReply(status: number, isCut: boolean, answers?: DnsAnswer[]): void },
      name: string,
      type: number,
      server: string,
      isByTcp: boolean,
      localAddress?: string,
    ): Box | number;
    systemServers(): NameServer[];
    namesInHostsFile(address: string): string[];
    /** The name under which an address has its PTR records. */
    pointerName(address: string): string;
    /** An address in its shortest form. */
    canonical(address: string): string;
  };
}
