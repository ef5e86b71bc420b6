type SqlValue = null | number | bigint | string | ArrayBufferView | ArrayBufferLike;
type SqlRow = Record<string, SqlValue> | SqlValue[];
type BackupProgress = [isDone: boolean, totalPages: number, remainingPages: number];

interface Bindings {
  /** A failure is thrown by the `fail` hook. Closing a database closes all that is made from it. */
  sqlite: {
    version: string;
    setHooks(hooks: Record<string, AnyFunction>): void;
    close(box: Box): void;
    isOpen(box: Box | undefined): boolean;
    /** Closes what has been collected. Not for inside a hook. */
    sweep(): void;

    open(path: string | Uint8Array, isReadOnly: boolean, timeoutMs: number): Box;
    closeStatements(database: Box): void;
    configure(database: Box, setting: number, isOn: boolean): void;
    /** Gives the old value. A negative one changes nothing. */
    limit(database: Box, id: number, value: number): number;
    exec(database: Box, sql: string): void;
    isInTransaction(database: Box): boolean;
    location(database: Box, schema: string): string | null;
    changes(database: Box, asBigInt: boolean): Record<string, number | bigint>;
    /** Gives why it failed. An empty `entry` is the default one. */
    loadExtension(database: Box, path: string, entry: string): string | undefined;
    serialize(database: Box, schema: string): Uint8Array;
    deserialize(database: Box, schema: string, bytes: Uint8Array): void;
    define(
      database: Box,
      name: string,
      id: number,
      form: number,
      argumentCount: number,
      isDeterministic: boolean,
      isDirectOnly: boolean,
    ): void;
    setAuthorizer(database: Box, isOn: boolean): void;

    /** Undefined if the text has no statement. */
    prepare(database: Box, sql: string, isPersistent: boolean): Box | undefined;
    parameters(statement: Box): (string | null)[];
    /** Resets it first. */
    bind(statement: Box, values: SqlValue[]): void;
    /** Takes at least one step. -1 is for all rows. A failure resets it. */
    step(statement: Box, mostRows: number, asBigInt: boolean, asArray: boolean): SqlRow[];
    reset(statement: Box): void;
    columns(statement: Box): Record<string, string | null>[];
    text(statement: Box, isExpanded: boolean): string;
    counter(statement: Box, id: number, resets: boolean): number;

    /** An empty `table` is for all. */
    createSession(database: Box, schema: string, table: string): Box;
    changeset(session: Box, isPatchset: boolean): Uint8Array;
    applyChangeset(database: Box, bytes: Uint8Array): boolean;

    beginBackup(database: Box, path: string | Uint8Array, source: string, target: string): Box;
    stepBackup(backup: Box, pages: number, done: (outcome: BackupProgress | Error) => void): void;
    endBackup(backup: Box): void;
  };
}
