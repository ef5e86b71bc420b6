/** See src/source/source.h. */
interface EditedModule {
  text: string;
  /** Of `source_link`s. */
  links: ArrayBuffer;
  open: string;
  close: string;
  awaits: boolean;
}

interface Bindings {
  source: {
    /** Each gives nothing for a text that is not of its kind. `host` is an expression in ASCII. */
    editScript(source: string, host: string, name?: string): string | undefined;
    editModuleEval(source: string, host: string): string | undefined;
    editCommonJs(source: string, host: string, name?: string): string | undefined;
    editModule(source: string, host: string, name?: string): EditedModule | undefined;
    /** Whether a file that does not say what it is must be an ES module. */
    isModule(source: string): boolean;
    /** Of `source_global`s. */
    listGlobals(script: string): ArrayBuffer;
    /** Of `source_extent`s. */
    listExtents(source: string): ArrayBuffer;
    /** A piece of edited text, without what was inserted. */
    asWritten(piece: string): string;
    MARK_OPEN: string;
    MARK_CLOSE: string;
  };
}
