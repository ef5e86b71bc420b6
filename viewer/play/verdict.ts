// Chooses the words for how a run ended.
import type { Remark } from './editor';
import type { Outcome, Session } from './protocol';
import type { Words } from './words/english';

export interface Verdict {
  hue: 'passed' | 'failed' | 'parting' | 'timers';
  title: string;
  text?: string;
  /** The program's or rondo's own words. */
  quote?: string;
  remark?: Remark;
}

export function verdictOf(outcome: Outcome, limits: Session['limits'], words: Words): Verdict {
  switch (outcome.kind) {
    case 'finished':
      return { hue: outcome.status ? 'failed' : 'passed', title: words.finished(outcome.status) };
    case 'syntax-error':
    case 'threw': {
      const { kind, line, message } = outcome;
      const column = kind === 'threw' ? null : outcome.column;
      const remark = line ? { line, column, text: message } : undefined;
      return { hue: 'failed', title: words.errors[kind](line), quote: message, remark };
    }
    case 'endless': {
      const { cause, line, isTraceCut } = outcome;
      const { title, text } = words.endless[cause];
      return {
        hue: 'timers',
        title,
        text: `${words.stoppedAfter(limits.runSeconds)}${isTraceCut ? words.judgedAtCut : ''}${text}`,
        remark: line ? { line, text: title } : undefined,
      };
    }
    case 'too-much-output':
      return { hue: 'timers', ...words.tooMuchOutput(Math.round(limits.outputBytes / 1024)) };
    case 'compared':
      return outcome.same ? { hue: 'passed', ...words.same } : { hue: 'parting', ...words.differ };
    case 'explored': {
      const hue = outcome.verdict === 'none-found' ? 'parting' : 'failed';
      return { hue, ...words.explored[outcome.verdict] };
    }
    case 'failed':
      return { hue: 'failed', title: words.failed, quote: outcome.message };
  }
}
