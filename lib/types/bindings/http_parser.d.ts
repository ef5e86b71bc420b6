interface Bindings {
  http_parser: {
    /** 32-bit integers that describe the last event of any parser. */
    details: ArrayBuffer;
    /** `leniency` is 0 for none, 1 for header values, 2 for all that llhttp can forgive. */
    create(
      forRequests: boolean,
      maxHeaderSize: number,
      leniency: number,
      maxHeadersCount: number,
    ): Box;
    /**
     * Parses up to the next event, and returns it. A head comes as text: its target or reason, then
     * its names and values, one to a line. `details` says if a message began on the way, and with
     * `looksAhead`, if a request ended with its head. `steer` is then too late.
     */
    next(
      box: Box,
      bytes: Uint8Array,
      offset: number,
      end: number,
      looksAhead: boolean,
    ): number | string;
    /** The event that the end of input gives. */
    finish(box: Box): number;
    /** Their names and values, one to a line. */
    takeTrailers(box: Box): string | undefined;
    /** Just after a head: overrules what it says of a body and an upgrade. */
    steer(box: Box, skipBody: boolean, upgrade: boolean): void;
    describeError(box: Box): { code: string; reason: string };
    methodName(code: number): string;
  };
}
