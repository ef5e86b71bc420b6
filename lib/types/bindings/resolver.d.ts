type NameServer = { host: string; port: number };
type DnsField = number | string | string[] | ArrayBuffer;
type DnsAnswer = [type: number, ttl: number, ...fields: DnsField[]];

interface Bindings {
  resolver: {
    /** Gives a handle, or else c-ares' status. A refusal is for every question on the handle. */
    ask(
      owner: {
        onReply(status: number, number: number, isCut: boolean, answers?: DnsAnswer[]): void;
      },
      name: string,
      type: number,
      number: number,
      server: string,
      isByTcp: boolean,
      localAddress?: string,
    ): Box | number;
    /** Asks on the same socket, and gives c-ares' status. */
    askMore(box: Box, name: string, type: number, number: number): number;
    systemServers(): NameServer[];
    namesInHostsFile(address: string): string[];
    /** The name under which an address has its PTR records. */
    pointerName(address: string): string;
    /** An address in its shortest form. */
    canonical(address: string): string;
  };
}
