// An event's path, from the window at the top to the target: down the left side, and up the right.
import { type Dispatch, dispatchInSight, listenerAt, type Page } from '../trace/page';
import { useWords } from '../words';
import { brief } from '../words/explain-page';
import { Excerpt } from './excerpt';
import { Panel, type View } from './panel';

const MOST_DOTS = 4;

interface Props extends View {
  page: Page;
}

/** Says that what a panel shows is no longer kept up. */
export function CutTag({ page, step, jump, what }: Props & { what: 'document' | 'events' }) {
  const words = useWords();
  const cut = page.cuts.find((each) => each.what === what && each.step <= step);
  return cut ? (
    <button class="tag" data-hue="alarm" onClick={() => jump(cut.step)}>
      {words.page.cuts[what]}
    </button>
  ) : null;
}

function Route({ step, jump, dispatch }: View & { dispatch: Dispatch }) {
  const words = useWords().page;
  const { path, listeners, bubbles, stop, prevention, action, outer, endStep } = dispatch;
  const hasEnded = step >= Math.min(endStep, action?.step ?? endStep);
  const now = hasEnded ? undefined : listenerAt(dispatch, step);
  const stopper = stop && stop.step <= step ? listenerAt(dispatch, stop.step) : undefined;

  const side = (hop: number, isDown: boolean) => {
    const called = listeners.filter(
      (each) => each.hop === hop && (each.capture ?? false) === isDown && each.step <= step,
    );
    const isUsed = isDown || bubbles || hop === 0;
    return (
      <span class="side" data-arrow={isUsed ? (isDown ? '↓' : '↑') : ''}>
        {called.slice(-MOST_DOTS).map((each) => (
          <button
            key={each.step}
            class="dot"
            aria-current={each === now}
            data-stops={each === stopper}
            aria-label={words.goToListener(path[hop])}
            title={words.goToListener(path[hop])}
            onClick={() => jump(each.step)}
          />
        ))}
      </span>
    );
  };
  const row = (index: number) => {
    const hop = path.length - 1 - index;
    return (
      <li key={hop} aria-current={now?.hop === hop} data-target={hop === 0}>
        {side(hop, true)}
        <code title={path[hop]}>{path[hop]}</code>
        {side(hop, false)}
      </li>
    );
  };
  const phase = (name: keyof typeof words.phases, text = words.phases[name]) => (
    <span aria-current={now?.phase === name}>{text}</span>
  );
  return (
    <div class="route" data-hue="tasks" data-over={step > endStep}>
      <p class="phases caption">
        {phase('capture')} {phase('target')}{' '}
        {phase('bubble', bubbles ? undefined : words.noBubbling)}
      </p>
      <Excerpt
        key={dispatch.step}
        length={path.length}
        anchor={path.length - 1 - (now?.hop ?? 0)}
        pageSize={30}
        label={dispatch.type}
        row={row}
      />
      <p class="fate">
        <span class="tag">{words.dispatchers[dispatch.by]}</span>
        {outer && <span class="tag">{words.within(brief(outer.type))}</span>}
        {stopper && (
          <span class="tag" data-hue="alarm">
            {words.stopped}
          </span>
        )}
        {prevention && prevention.step <= step && (
          <span class="tag" data-hue="alarm">
            {words.prevented}
          </span>
        )}
        {action && action.step <= step && (
          <span class="tag" data-hue="passed">
            {words.acted}
          </span>
        )}
        {step >= endStep && <span class="tag">{words.over}</span>}
      </p>
    </div>
  );
}

export function Path(props: Props) {
  const words = useWords();
  const dispatch = dispatchInSight(props.page, props.step);
  const aside = (
    <>
      <CutTag {...props} what="events" />
      {dispatch && <b class="type">{brief(dispatch.type)}</b>}
    </>
  );
  return (
    <Panel name="path" aside={aside}>
      {dispatch ? (
        <Route {...props} dispatch={dispatch} />
      ) : (
        <p class="vacant">{words.page.noEvent}</p>
      )}
    </Panel>
  );
}
