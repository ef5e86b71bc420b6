interface Bindings {
  builtins: {
    /** A module's wrapper function, if there is such a module. */
    compile(id: string): AnyFunction | undefined;
    ids(): string[];
  };
}
