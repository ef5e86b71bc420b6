import type { Ref } from 'preact';
import { type CommandName, type Commands, keyName } from './commands';
import { type Playback, SPEEDS } from './playback';
import { useWords } from './words';

/** Outlines on a grid of 24. */
const ICONS = {
  play: 'M8 5v14l11-7z',
  pause: 'M7 5h3v14H7zM14 5h3v14h-3z',
  forward: 'M9 5l7 7-7 7',
  back: 'M15 5l-7 7 7 7',
  nextCallback: 'M5 6l6 6-6 6M13 6l6 6-6 6',
  previousCallback: 'M19 6l-6 6 6 6M11 6l-6 6 6 6',
  start: 'M17 6l-6 6 6 6M7 6v12',
  end: 'M7 6l6 6-6 6M17 6v12',
  skip: 'M4 5h16l-6 8v6l-4-2v-4z',
  link: 'M9 7H7a5 5 0 0 0 0 10h2M15 7h2a5 5 0 0 1 0 10h-2M8 12h8',
  theme: 'M20 14A8.2 8.2 0 1 1 10 4a6.6 6.6 0 0 0 10 10z',
};

function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  commands: Commands;
  name: CommandName;
  label?: string;
  isPressed?: boolean;
  /** Shown in place of its label. */
  icon?: keyof typeof ICONS | undefined;
}

export function CommandButton({ commands, name, label, isPressed, icon }: ButtonProps) {
  const words = useWords();
  const { keys, run, isAbsent } = commands[name];
  const text = label ?? words.commands[name];
  if (isAbsent) return null;
  return (
    <button
      class="command"
      data-command={name}
      aria-label={text}
      aria-pressed={isPressed}
      title={`${text} (${keyName(keys[0])})`}
      onClick={run}
      // A click leaves the focus alone, so that Space goes on meaning play.
      onMouseDown={(event) => event.preventDefault()}
    >
      {icon ? <Icon name={icon} /> : text}
    </button>
  );
}

export function Transport({ playback, commands }: { playback: Playback; commands: Commands }) {
  const words = useWords();
  const state = playback.isPlaying ? 'pause' : 'play';
  const button = (name: CommandName & keyof typeof ICONS) => (
    <CommandButton commands={commands} name={name} icon={name} />
  );
  return (
    <div class="transport" role="group" aria-label={words.panels.controls}>
      {button('start')}
      {button('previousCallback')}
      {button('back')}
      <CommandButton commands={commands} name="play" label={words[state]} icon={state} />
      {button('forward')}
      {button('nextCallback')}
      {button('end')}
      <select
        aria-label={words.speed}
        value={playback.speed}
        onChange={({ currentTarget }) => {
          const speed = Number(currentTarget.value);
          playback.update(() => ({ speed }));
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <CommandButton commands={commands} name="departure" />
      <CommandButton commands={commands} name="parting" />
      {playback.recordings.length > 1 && playback.partings.length === 0 && (
        <p class="caption">{words.noDifference}</p>
      )}
      <CommandButton commands={commands} name="together" isPressed={playback.isTogether} />
    </div>
  );
}

export function Help({ commands, dialog }: { commands: Commands; dialog: Ref<HTMLDialogElement> }) {
  const words = useWords();
  const names = (Object.keys(commands) as CommandName[]).filter((name) => !commands[name].isAbsent);
  return (
    <dialog ref={dialog} aria-label={words.commands.help}>
      <form method="dialog">
        <h2>{words.commands.help}</h2>
        <button class="command">{words.close}</button>
      </form>
      <dl>
        {names.map((name) => (
          <div key={name}>
            <dt>{words.commands[name]}</dt>
            <dd>
              {commands[name].keys.map((key) => (
                <kbd key={key}>{keyName(key)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p>{words.clickHint}</p>
    </dialog>
  );
}
