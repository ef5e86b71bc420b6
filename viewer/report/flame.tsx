import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { callTree, heaviestLine, isWithin, type Call } from './call-tree';
import { picture } from './data';
import { Lines, Section } from './parts';
import { percent, placeName, time } from './words';

/** A share of the width. A narrower call is drawn once its caller is zoomed into. */
const NARROWEST = 0.002;
const HUES = { user: 'timers', package: 'pending', runtime: 'runtime' };

const calls = callTree(picture.blocked);
const [root] = calls;

/** The user's deepest function on the heaviest path. */
function likelyCause() {
  let cause = root;
  for (let call = root; call; call = call.callees[0]) if (call.owner === 'user') cause = call;
  return cause;
}

function describe(call: Call) {
  const line = heaviestLine(call);
  const place = line ? `, most of all at ${placeName(line)}` : '';
  return `${call.name}: ${time(call.ms)}, ${percent(call.ms / root.ms)}${place}`;
}

function Graph() {
  const [zoom, setZoom] = useState(root);
  const [chosen, choose] = useState(likelyCause);
  const graph = useRef<HTMLDivElement>(null);
  const shown = calls.filter(
    (call) => isWithin(zoom, call) || (call.ms >= zoom.ms * NARROWEST && isWithin(call, zoom)),
  );
  const current = shown.includes(chosen) ? chosen : zoom;
  const line = heaviestLine(current);

  const hasFocus = graph.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hasFocus) graph.current!.querySelector<HTMLElement>('[aria-current=true]')!.focus();
  }, [current, zoom]);

  function onKeyDown(event: KeyboardEvent) {
    const row = shown.filter(({ depth }) => depth === current.depth);
    const moves: Record<string, Call | undefined> = {
      ArrowUp: current.caller,
      ArrowDown: shown.find(({ caller }) => caller === current),
      ArrowLeft: row[row.indexOf(current) - 1],
      ArrowRight: row[row.indexOf(current) + 1],
    };
    if (event.key === 'Escape') setZoom(root);
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(moves[event.key] ?? current);
  }

  const rows = 1 + shown.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
  return (
    <>
      <div class="flame" ref={graph} style={{ '--rows': rows }} onKeyDown={onKeyDown}>
        {shown.map((call) => (
          <button
            key={calls.indexOf(call)}
            data-hue={HUES[call.owner]}
            tabIndex={call === current ? 0 : -1}
            aria-current={call === current}
            aria-label={describe(call)}
            title={describe(call)}
            style={{
              '--depth': call.depth,
              left: `${(100 * Math.max(call.start - zoom.start, 0)) / zoom.ms}%`,
              width: `${100 * Math.min(call.ms / zoom.ms, 1)}%`,
            }}
            onClick={() => {
              choose(call);
              setZoom(call);
            }}
          >
            {call.name}
          </button>
        ))}
      </div>
      <p class="legend">
        <span data-hue={HUES.user}>your code</span>
        <span data-hue={HUES.package}>packages</span>
        <span data-hue={HUES.runtime}>the runtime</span>
      </p>
      <div class="chosen" data-hue={HUES[current.owner]}>
        <p>{describe(current)}</p>
        {line && <Lines at={line} />}
      </div>
    </>
  );
}

export function Flame() {
  const hint =
    root.ms > 0
      ? 'Callers are above, and width is the time charged, which leaves out waiting for a processor. Arrow keys move, a click or Enter zooms in, and the top row or Esc zooms out.'
      : 'Nothing held the first process’s loop for longer than --blocked. Children and workers are not drawn.';
  return (
    <Section id="blocked" title="Blocked time" hint={hint}>
      {root.ms > 0 && <Graph />}
    </Section>
  );
}
