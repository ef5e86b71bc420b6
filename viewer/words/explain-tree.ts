// The sentences about actors, their messages and their tests.
import type { EventOf } from '../trace/events';
import type { Recording } from '../trace/recording';
import type { Words } from './english';
import { clip, duration, printable, testName } from './format';
import type { Phrase } from './phrase';

const LONGEST_QUOTE = 80;

/** What comes before a step's sentence when the step before it was another actor's. */
export function takeover({ steps }: Recording, step: number, { tree }: Words): Phrase {
  const { actor, event } = steps[step];
  const before = steps[step - 1] ?? steps[step];
  if (before.actor === actor || ['actor', 'actor-end', 'cut'].includes(event.e)) return [];
  // Actors that are not steered run at the same time.
  return (before.frame ? tree.meanwhile : tree.takesOver)(actor.name);
}

function whyTest(event: EventOf<'test'>, { tree }: Words) {
  const { moment, outcome = 'unfinished' } = event;
  const name = testName(event);
  if (moment === 'file-begins') return tree.fileBegins(name);
  if (moment === 'file-ends') return (outcome === 'failed' ? tree.fileFails : tree.fileEnds)(name);
  return moment === 'begins' ? tree.testBegins(name) : tree.testEnds(name, tree.outcomes[outcome]);
}

export function whyInTree({ steps, arrowsAt }: Recording, step: number, words: Words) {
  const { tree } = words;
  const { event, actor } = steps[step];
  const message = arrowsAt.get(step)?.find(({ kind }) => kind === 'message');
  switch (event.e) {
    case 'actor':
      return tree.starts(actor.name, actor.parent!.name);
    case 'actor-end':
      return event.status === undefined
        ? tree.isGone(actor.name)
        : tree.ends(actor.name, event.status);
    case 'send':
      return message ? tree.sends(steps[message.to].actor.name) : tree.sendsUnseen();
    case 'receive': {
      if (!message) return tree.receivesUnseen();
      const sending = steps[message.from];
      const { name } = sending.actor;
      const us = event.t - sending.event.t;
      return us > 0 ? tree.receives(name, duration(us)) : tree.receivesUntimed(name);
    }
    case 'piped':
      return tree.pipes(printable(clip(event.text.trimEnd(), LONGEST_QUOTE)));
    case 'test':
      return whyTest(event, words);
    default:
      return undefined;
  }
}
