// The page: one player for each trace, under one set of controls.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { commandFor, commandsOf } from './commands';
import { CommandButton, Help, Transport } from './controls';
import type { View } from './panels/panel';
import { Timeline } from './panels/timeline';
import { usePlayback } from './playback';
import { Player, Title } from './player';
import type { Parting } from './trace/partings';
import type { Recording } from './trace/recording';
import { LANGUAGES, WordsContext } from './words';

const LONGEST_MOTION_MS = 450;
/** Motion shorter than this would be seen as flicker. */
const SHORTEST_MOTION_MS = 80;
const TOAST_MS = 2000;

function useToast() {
  const [toast, setToast] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setToast(''), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return [toast, setToast] as const;
}

interface Props {
  traces: { label: string; recording: Recording }[];
  partings: Parting[];
}

export function App({ traces, partings }: Props) {
  const recordings = useMemo(() => traces.map(({ recording }) => recording), [traces]);
  const playback = usePlayback(
    recordings,
    partings.map((parting) => parting.steps),
  );
  const { steps, update, isPlaying, theme } = playback;
  const language = playback.language ?? (navigator.language.startsWith('ja') ? 'ja' : 'en');
  const words = LANGUAGES[language];
  const labels = traces.map(({ label }) => words.names.label(label));
  const title = [...labels, 'rondo'].filter(Boolean).join(' · ');
  const help = useRef<HTMLDialogElement>(null);
  const [toast, setToast] = useToast();

  const commands = commandsOf(playback, {
    async link() {
      history.replaceState(null, '', playback.hash);
      try {
        await navigator.clipboard.writeText(location.href);
        setToast(words.copied);
      } catch {
        setToast(words.notCopied);
      }
    },
    theme() {
      const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
      update(() => ({ theme: isDark ? 'light' : 'dark' }));
    },
    language: () => update(() => ({ language: language === 'en' ? 'ja' : 'en' })),
    help: () => (help.current!.open ? help.current!.close() : help.current!.showModal()),
  });

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const command = commandFor(event, commands);
      if (!command) return;
      event.preventDefault();
      command.run();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
  useLayoutEffect(() => {
    document.title = title;
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = theme ?? '';
  }, [title, language, theme]);

  const viewOf = (player: number): View => ({
    recording: recordings[player],
    step: steps[player],
    actor: recordings[player].steps[steps[player]].actor,
    jump: (step) => playback.jump(steps.with(player, step)),
  });
  /** A run that only keeps pace with a pair has no difference to show there. */
  const partingsOf = (player: number) =>
    partings
      .filter(({ other }) => player === 0 || player === other)
      .map((parting) => parting.steps[player]);
  const timelineOf = (player: number) => (
    <Timeline
      {...viewOf(player)}
      partings={partingsOf(player)}
      isFolded={playback.isFolded}
      toggleRunners={commands.runners.run}
      scrub={(step) => update((now) => ({ steps: now.steps.with(player, step), isPlaying: false }))}
    />
  );
  const isAlone = traces.length === 1;
  const motionMs = Math.min(isPlaying ? playback.stepMs * 0.7 : Infinity, LONGEST_MOTION_MS);

  const playerOf = (label: string, player: number) => {
    const isChosen = player === playback.chosen;
    return (
      <Player
        label={label}
        view={viewOf(player)}
        motionMs={motionMs < SHORTEST_MOTION_MS ? 0 : motionMs}
        isAnnounced={isChosen && !isPlaying}
        isChosen={isChosen && !playback.isTogether}
        choose={() => isChosen || update(() => ({ chosen: player }))}
      >
        {!isAlone && (
          <Title
            label={label}
            view={viewOf(player)}
            isParting={partingsOf(player).includes(steps[player])}
          />
        )}
        {!isAlone && timelineOf(player)}
      </Player>
    );
  };

  return (
    <WordsContext.Provider value={words}>
      <header class="bar">
        <h1>rondo</h1>
        {isAlone && <Title label={labels[0]} view={viewOf(0)} />}
        {!isAlone && recordings.length > 0 && <Transport playback={playback} commands={commands} />}
        <div class="tools">
          <p class="toast" role="status">
            {toast}
          </p>
          <CommandButton
            commands={commands}
            name="skip"
            isPressed={playback.isSkipping}
            icon={isAlone ? undefined : 'skip'}
          />
          <CommandButton commands={commands} name="link" icon="link" />
          <CommandButton commands={commands} name="theme" icon="theme" />
          <CommandButton commands={commands} name="language" />
          <CommandButton commands={commands} name="help" />
        </div>
      </header>
      <main class={isAlone ? 'alone' : 'beside'}>
        {labels.map(playerOf)}
        {traces.length === 0 && (
          <article class="refused" data-hue="alarm">
            <p role="alert">{words.noTrace}</p>
          </article>
        )}
      </main>
      {isAlone && (
        <footer class="bar">
          <Transport playback={playback} commands={commands} />
          {timelineOf(0)}
        </footer>
      )}
      <Help commands={commands} dialog={help} />
    </WordsContext.Provider>
  );
}
