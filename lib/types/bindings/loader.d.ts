interface Bindings {
  loader: {
    /** 0 for a file, 1 for a folder. */
    kind(path: string): Status;
    realPath(path: string): string | Status;
    readText(path: string): string | Status;
    /** An absolute path with no dot segments. Links are not followed. */
    normalize(path: string): string | Status;
    /**
     * Whether it has only characters that need no escape in a URL or a string literal. A regular
     * expression would be the first of most runs, and the engine is slow to compile its first.
     */
    isPlainPath(path: string): boolean;
    /** The node_modules of a folder and of those above it, nearest first. */
    packageFolders(folder: string): string[] | Status;
    /** The nearest folder with a package.json, short of a node_modules. The root is ''. */
    packageScope(folder: string): string | undefined | Status;
    /** Standard input, to its end. */
    readInput(): string | Status;
    inputIsTerminal(): boolean;
    /** From the environment. */
    variable(name: string): string | undefined;
    /** Runs a script in the global scope, and returns its last value. */
    evaluate(source: string, url: string): any;
    /** Throws the script's SyntaxError, if it has one. */
    checkSyntax(source: string): void;
    collectGarbage(): void;
    /** The keys under which the engine's errors have these properties from now on. */
    hideErrorKeys(names: string[]): (string | symbol)[];
  };
}
