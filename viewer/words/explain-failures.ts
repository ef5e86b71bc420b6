// Chooses among the sentences of failures-english.ts.
import type { EventOf } from '../trace/events';
import { fatalError, isStarved } from '../trace/failures';
import { ownStep, type Recording } from '../trace/recording';
import type { Words } from './english';
import { clip, count, printable } from './format';
import { joined, type Phrase } from './phrase';

type Failures = Words['failures'];

const quote = ({ message }: { message: string }) => printable(clip(message, 160));

function whyThrown(event: EventOf<'throw'>, failures: Failures) {
  if (event.by === 'await') return failures.awaitThrows(quote(event));
  return (event.by === 'statement' ? failures.throws : failures.throwsWithin)(quote(event));
}

function badEnding(recording: Recording, { opening }: Failures) {
  const { event } = recording.steps.at(-1)!;
  const error = fatalError(recording);
  if (error) return opening.error(quote(error));
  if (event.e === 'exit') return event.status === 0 ? undefined : opening.status(event.status);
  if (event.e !== 'cut' || !event.detail) return undefined;
  const detail = clip(event.detail, 40);
  if (event.why === 'timeout') return opening.timeout(detail);
  return event.why === 'crash' || event.why === 'interrupt' ? opening.stopped(detail) : undefined;
}

/** `name` is that of the function which was on top of the stack before the step. */
export function whyFails(
  recording: Recording,
  step: number,
  { failures }: Words,
  name: string,
): Phrase | undefined {
  const { event, frame, callback } = recording.steps[step];
  const error = fatalError(recording);
  switch (event.e) {
    case 'start': {
      const ending = badEnding(recording, failures);
      return ending && joined(ending, failures.opening.keys());
    }
    case 'throw':
      return whyThrown(event, failures);
    case 'catch':
      return failures.catches(name);
    case 'return':
      if (event.failed === 'reject') return failures.rejects(name);
      if (!event.failed) return undefined;
      return (
        !frame && callback?.item.kind === 'then' ? failures.reactionRejects : failures.unwinds
      )(name);
    case 'output': {
      if (event.child) return failures.childPrints();
      const isReport = error && !frame && ownStep(recording, step, 1)?.event.e === 'exit';
      return isReport ? failures.reports(quote(error)) : undefined;
    }
    case 'exit':
      return error && failures.exits(event.status, quote(error));
    case 'skip':
      return failures.skip();
    case 'fold':
      return failures.fold(count(event.callbacks));
    case 'cut':
      return event.why === 'timeout' && isStarved(recording)
        ? failures.starves(clip(event.detail ?? '', 40))
        : undefined;
    default:
      return undefined;
  }
}
