interface Bindings {
  legacy_provider: {
    load(): void;
  };
}
