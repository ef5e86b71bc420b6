import type { ComponentChildren } from 'preact';
import type { Actor, Recording } from '../trace/recording';
import { useWords } from '../words';
import type { Words } from '../words/english';

/** What every panel is drawn from. */
export interface View {
  recording: Recording;
  step: number;
  /** Whose step it is. */
  actor: Actor;
  /** Goes to a step in a way that the browser's Back undoes. */
  jump: (step: number) => void;
}

interface Props {
  name: keyof Words['panels'];
  /** Shown beside the heading. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, aside, children }: Props) {
  const title = useWords().panels[name];
  return (
    <section class={`panel ${name}`} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {aside}
      </header>
      {children}
    </section>
  );
}
