interface Bindings {
  layouts: {
    /** Puts a whole number's digits in place of the last ASCII digits of `sample`, if they fit. */
    withDigits(sample: string, whole: number): string | undefined;
    /** The time around `time` in which Intl gives the zone one offset. That is NaN if unknown. */
    zoneSpan(zone: string, time: number): [from: number, until: number, offset: number];
  };
}
