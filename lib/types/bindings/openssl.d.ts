interface Bindings {
  openssl: {
    version(): [major: number, minor: number, patch: number];
    isFips(): boolean;
    setFips(isOn: boolean): void;
  };
}
