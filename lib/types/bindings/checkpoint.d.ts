interface Bindings {
  checkpoint: {
    /** In a run that explore has forked here, by how many milliseconds the date has moved. */
    offer(): number | undefined;
  };
}
