/** Stands for something in C. */
type Box = object;

interface Bindings {
  handle: {
    /** `onClose` is called in the close phase, as a method of the owner. */
    close(box: Box, onClose?: () => void): void;
    setReferenced(box: Box, referenced: boolean): void;
    /** For a handle that C may close. Then give `close` no function. */
    setCloseListener(box: Box, onClose: () => void): void;
    /** From now on it calls back in the present context. */
    renewCause(box: Box): void;
    hasRef(box: Box): boolean;
    /** Says what it is for, to a trace or the doctor. */
    describe(box: Box, use: number, name: string | undefined, id: number, fd?: number): void;
  };
}
