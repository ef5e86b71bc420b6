/** What lib/ uses of it. TypeScript declares it only beside the DOM. */
declare namespace WebAssembly {
  type Bytes = ArrayBuffer | ArrayBufferView;
  type Exports = Record<string, unknown>;
  type Imports = Record<string, Exports>;

  class Module {
    constructor(bytes: Bytes);
    static imports(module: Module): { module: string; name: string }[];
    static exports(module: Module): { name: string }[];
  }
  class Instance {
    constructor(module: Module, imports: Imports);
    readonly exports: Exports;
  }
  class Global {
    value: unknown;
  }
  class LinkError extends Error {}
}
