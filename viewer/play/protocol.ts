// What the playground's page and its server (lib/internal/play/) say to each other.
//
// The page is at http://127.0.0.1:PORT/TOKEN/, so a relative URL carries the secret token.
//
//   GET  session   -> Session
//   POST run       RunRequest -> RunReply      Aborting the request stops the run.
//   POST save      SaveRequest -> SaveReply
//   GET  pages/N   a run's standalone player, for an <iframe> or a download. The last few are kept.
//
// A POST is application/json. Any status but 200 comes with a Refusal. The page may use inline
// styles, data: images, and the <script> elements that it was built with; it may reach only its server.

export type Loop = 'node' | 'node10' | 'browser';
export type Tool = 'view' | 'compare' | 'explore';
/** A `script` is CommonJS, or a classic script in a browser. `html` always has the browser's loop. */
export type Syntax = 'script' | 'module' | 'typescript' | 'html';

export interface Program {
  /** Its lines end in \n, and it has no BOM. */
  code: string;
  syntax: Syntax;
  loop: Loop;
  /** Selectors of what a user clicks, in order. For `html` alone. */
  clicks?: string[];
}

export interface Translated {
  en: string;
  ja: string;
}

export interface Lesson extends Program {
  id: string;
  title: Translated;
  /** A few plain sentences, with code between backticks. They give the output away. */
  text: Translated;
  /** The tool that shows the point. */
  tool: Tool;
  /** What `view` gives. */
  claim: { outcome: Outcome['kind']; output: string };
}

export interface OpenFile {
  /** With no folder. */
  name: string;
  path: string;
  /** As it is on disk now, or empty if it is gone. */
  code: string;
  syntax: Syntax;
  /** Stands for the bytes on disk. A save must name the version that it replaces. */
  version: string;
}

export interface Session {
  file: OpenFile | null;
  lessons: Lesson[];
  limits: { codeBytes: number; runSeconds: number; outputBytes: number };
}

export interface RunRequest extends Program {
  /** `compare` ignores the loop, and takes no `html`. */
  tool: Tool;
  /** Skip the waits for timers. By default time is real; under `explore` it never is. */
  virtualTime?: boolean;
  /** The code is the open file's, so it runs under that file's name and imports what that would. */
  asFile?: boolean;
}

/** `line` and `column` count from 1 in the editor's code, and are null if the place is elsewhere. */
export type Outcome =
  /** It ran to its end, or called process.exit. */
  | { kind: 'finished'; status: number }
  /** Nothing ran, and there is no page; but an HTML page goes on with its other scripts. */
  | { kind: 'syntax-error'; message: string; line: number | null; column: number | null }
  /** An uncaught error or rejection ended it. */
  | { kind: 'threw'; message: string; line: number | null }
  /**
   * It was stopped at the limit of time, as: one callback did not return (`loop`); the `microtasks` or
   * `ticks` did not run out, so the loop could not turn; or something kept the loop `alive`.
   * With `isTraceCut`, that is how things stood at the limit of events, which came earlier.
   */
  | {
      kind: 'endless';
      cause: 'loop' | 'microtasks' | 'ticks' | 'alive';
      line: number | null;
      isTraceCut: boolean;
    }
  /** It was stopped for printing more than the limit. There may be no page. */
  | { kind: 'too-much-output' }
  /** From `compare`. */
  | { kind: 'compared'; same: boolean }
  /** From `explore`. After a `race`, the page plays the failing order beside the usual one. */
  | { kind: 'explored'; verdict: 'race' | 'none-found' | 'fails-by-default' | 'does-not-repeat' }
  /** The tool could not do its work, or the program was killed. The message is rondo's, in English. */
  | { kind: 'failed'; message: string };

export interface RunReply {
  outcome: Outcome;
  /** The player's relative URL. */
  page: string | null;
  /** What the program wrote to standard output and standard error, under `view`. */
  output: string;
  errors: string;
  /** What `compare` or `explore` prints: English, for a fixed-width font. */
  report: string;
}

export interface SaveRequest {
  code: string;
  version: string;
}

export interface SaveReply {
  version: string;
}

export interface Refusal {
  /** `changed-on-disk`: `session` has the new text and version. `busy`: too many runs at once. */
  refused:
    'forbidden' | 'not-found' | 'bad-request' | 'too-large' | 'busy' | 'changed-on-disk' | 'failed';
  /** In English. */
  message: string;
}
