// What stands beside the editor: a welcome, or a run's verdict and its player.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Appearance, Wish } from '../framed';
import { MODIFIER, Prose } from './parts';
import type { Result } from './runs';
import { getPage } from './server';
import type { Verdict } from './verdict';
import { useWords } from './words';

export function Welcome({ openLessons }: { openLessons: (() => void) | undefined }) {
  const words = useWords();
  return (
    <div class="welcome">
      <div class="emblem" />
      <h2>{words.welcome}</h2>
      <p>{words.howToRun(`${MODIFIER}+Enter`)}</p>
      <dl>
        {(['view', 'compare', 'explore'] as const).map((tool) => (
          <div class="card">
            <dt>{words.tools[tool]}</dt>
            <dd>{words.toolHints[tool]}</dd>
          </div>
        ))}
      </dl>
      {openLessons && (
        <button class="command" onClick={openLessons}>
          {words.startLessons}
        </button>
      )}
    </div>
  );
}

const hashOf = ({ language, theme }: Appearance) =>
  `#lang=${language}${theme ? `&theme=${theme}` : ''}`;

export async function download(page: string, name: string) {
  const href = URL.createObjectURL(await getPage(page));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

interface VerdictProps {
  verdict: Verdict;
  result: Result;
  isStale: boolean;
  children: ComponentChildren;
}

export function VerdictCard({ verdict, result, isStale, children }: VerdictProps) {
  const words = useWords();
  const [isOpen, setOpen] = useState(false);
  const printed = result.output + result.errors + result.report;
  const name = result.report ? words.report : words.output;
  return (
    <div class="verdict card" data-hue={verdict.hue}>
      <header>
        <h2>{verdict.title}</h2>
        {isStale && <span class="tag">{words.stale}</span>}
        <div class="tools">
          {printed && result.page && (
            <button class="command" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {name}
            </button>
          )}
          {children}
        </div>
      </header>
      {verdict.text && <Prose text={verdict.text} />}
      {verdict.quote && <pre>{verdict.quote}</pre>}
      {printed && (
        <pre
          class="printed"
          role="group"
          aria-label={name}
          tabIndex={0}
          hidden={!!result.page && !isOpen}
        >
          {printed}
        </pre>
      )}
    </div>
  );
}

interface FrameProps extends Appearance {
  page: string;
  /** The player opens by telling which keys to press, so they must reach it. */
  takesFocus: boolean;
  grant: Record<Wish, () => void>;
}

/** The sandbox gives the player an origin of its own, which the server refuses. */
export function PlayerFrame({ page, takesFocus, grant, language, theme }: FrameProps) {
  const words = useWords();
  const frame = useRef<HTMLIFrameElement>(null);
  // A new address would take the player back to its first step, so changes are sent to it.
  const [address] = useState(page + hashOf({ language, theme }));
  const tell = () => frame.current?.contentWindow?.postMessage({ language, theme }, '*');
  useEffect(tell, [language, theme]);
  const [focusedBefore] = useState(document.activeElement);
  // Any sooner, keys would be lost; and one who has gone on to something else is left there.
  function onLoad() {
    tell();
    const hasStayed = [focusedBefore, document.body].includes(document.activeElement);
    if (takesFocus && hasStayed) frame.current!.contentWindow!.focus();
  }
  useEffect(() => {
    const hear = ({ source, data }: MessageEvent) => {
      if (source === frame.current?.contentWindow) grant[data as Wish]?.();
    };
    addEventListener('message', hear);
    return () => removeEventListener('message', hear);
  }, [grant]);
  return (
    <iframe
      ref={frame}
      title={words.player}
      sandbox="allow-scripts"
      src={address}
      onLoad={onLoad}
    />
  );
}
