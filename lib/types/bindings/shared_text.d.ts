interface Bindings {
  shared_text: {
    /** Replaces the text if it is still at `version`, and then gives the new version. */
    publish(memory: Uint8Array, version: number, text: Uint8Array): number | undefined;
  };
}
