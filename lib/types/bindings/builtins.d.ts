interface Bindings {
  builtins: {
    /** A module's wrapper function, if there is such a module. */
    compile(id: string): AnyFunction | undefined;
    ids(): string[];
    /** A copy of an entry that is no module, such as a package's WebAssembly. */
    bytes(id: string): ArrayBuffer | undefined;
  };
}
