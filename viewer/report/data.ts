// What src/doctor/report/page.c writes into the page. Times are in milliseconds.

export interface Place {
  file: string | null;
  line: number | null;
  function: string | null;
}

export interface Mention extends Place {
  kind: string | null;
  detail: string | null;
  count: number;
  ms: number;
}

export interface Finding extends Place {
  kind: string;
  message: string;
  advice: string | null;
  stack: Place[];
  callback?: Mention;
  uncountedMs?: number;
  related: Mention[];
  holders?: Mention[];
}

export interface Wait extends Place {
  start: number;
  ms: number;
  on: Mention;
}

/** What `--json` writes; see docs/doctor.md. */
export interface Report {
  findings: Finding[];
  notes: Finding[];
  waits: Wait[];
  ending: 'finished' | 'exit' | 'signal' | 'timeout' | 'running';
  status: number | null;
  signal: string | null;
  uncovered?: { message: string }[];
  summary: {
    ms: number;
    phases: Record<string, number>;
    utilization: number;
    delay: { p50: number; p99: number; max: number };
    turns: number;
    callbacks: number;
    memory: number;
    slowest: Mention[];
  };
}

export interface Frame extends Place {
  /** Tells the functions of a file apart. */
  functionEnd: number;
  isUsers: boolean;
}

export interface BlockedStack {
  /** Indexes of frames, outermost first. */
  path: number[];
  callee: string;
  use: 'work' | 'loading' | 'elsewhere';
  ms: number;
}

export interface Picture {
  title: string;
  folder: string | null;
  /** For each finding, what its `related` are; null if its message has said it all. */
  relatedTitles: (string | null)[];
  excerpts: (Place & { first: number; lines: string[] })[];
  /** The highest value within each step, or 0 if none was measured. */
  history: { stepMs: number; delay: number[]; memory: number[] };
  blocked: { frames: Frame[]; stacks: BlockedStack[] };
}

export const { report, picture }: { report: Report; picture: Picture } = JSON.parse(
  document.querySelector('script[type="application/x-rondo-report"]')!.textContent,
);
