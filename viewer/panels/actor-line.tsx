import { arrowsOf, farEnd } from '../trace/arrows';
import { useWords } from '../words';
import type { View } from './panel';

const MOST_ARROWS = 4;

/** Whose step it is, and the ways from here to other actors. */
export function ActorLine({ recording, step, actor, jump }: View) {
  const { tree } = useWords();
  return (
    <div class="actor-line">
      <span class="caption">
        {actor.isRunner ? tree.runner : (tree.kinds[actor.kind] ?? actor.kind)}
      </span>
      <strong title={actor.name}>{actor.name}</strong>
      {arrowsOf(recording, step)
        .slice(0, MOST_ARROWS)
        .map((arrow, index) => {
          const end = farEnd(arrow, step);
          const way = end === arrow.to ? 'to' : 'from';
          return (
            <button key={index} class="tag" data-way={way} onClick={() => jump(end)}>
              {tree[way][arrow.kind](recording.steps[end].actor.name)}
            </button>
          );
        })}
    </div>
  );
}
