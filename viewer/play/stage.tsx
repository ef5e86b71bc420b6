// What stands beside the editor: a welcome, or a run's verdict and its player.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Appearance, RUN_AGAIN } from '../framed';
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
  const texts = [
    [words.output, result.output + result.errors],
    [words.report, result.report],
  ].filter(([, text]) => text);
  return (
    <div class="verdict card" data-hue={verdict.hue}>
      <header>
        <h2>{verdict.title}</h2>
        {isStale && <span class="tag">{words.stale}</span>}
        <div class="tools">{children}</div>
      </header>
      {verdict.text && <Prose text={verdict.text} />}
      {verdict.quote && <pre>{verdict.quote}</pre>}
      {texts.map(([name, text]) => (
        <details open={!result.page}>
          <summary>{name}</summary>
          <pre tabIndex={0}>{text}</pre>
        </details>
      ))}
    </div>
  );
}

interface FrameProps extends Appearance {
  page: string;
  run: () => void;
}

/** The sandbox gives the player an origin of its own, which the server refuses. */
export function PlayerFrame({ page, run, language, theme }: FrameProps) {
  const words = useWords();
  const frame = useRef<HTMLIFrameElement>(null);
  // A new address would take the player back to its first step, so changes are sent to it.
  const [address] = useState(page + hashOf({ language, theme }));
  const tell = () => frame.current?.contentWindow?.postMessage({ language, theme }, '*');
  useEffect(tell, [language, theme]);
  useEffect(() => {
    const hear = ({ source, data }: MessageEvent) => {
      if (source === frame.current?.contentWindow && data === RUN_AGAIN) run();
    };
    addEventListener('message', hear);
    return () => removeEventListener('message', hear);
  }, [run]);
  return (
    <iframe ref={frame} title={words.player} sandbox="allow-scripts" src={address} onLoad={tell} />
  );
}
