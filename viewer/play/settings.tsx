// How a program is run: as what, under which loop, and with which clicks.
import { IconButton } from './parts';
import type { Loop } from './protocol';
import { type Sheets, withSyntax } from './sheets';
import { useWords } from './words';

interface ChoiceProps<T extends string> {
  label: string;
  names: Record<T, string>;
  value: T;
  disabled: boolean;
  choose: (value: T) => void;
}

function Choice<T extends string>({ label, names, choose, ...rest }: ChoiceProps<T>) {
  return (
    <label class="choice">
      <span>{label}</span>
      <select
        aria-label={label}
        {...rest}
        onChange={(event) => choose(event.currentTarget.value as T)}
      >
        {Object.entries<string>(names).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </label>
  );
}

export function Settings({ sheet, draft, edit }: Sheets) {
  const words = useWords();
  const isPage = draft.syntax === 'html';
  return (
    <>
      <Choice
        label={words.syntax}
        names={words.syntaxes}
        value={draft.syntax}
        disabled={sheet.file !== undefined}
        choose={(syntax) => edit(withSyntax(draft, syntax))}
      />
      <Choice<Loop>
        label={words.loop}
        names={words.loops}
        value={isPage ? 'browser' : draft.loop}
        disabled={isPage}
        choose={(loop) => edit({ loop })}
      />
    </>
  );
}

export function Clicks({ draft: { clicks }, edit }: Sheets) {
  const words = useWords();
  return (
    <div class="clicks" role="group" aria-label={words.clicks}>
      <span>{words.clicks}</span>
      {clicks.map((selector, index) => (
        <span class="click">
          <input
            aria-label={words.click(index + 1)}
            placeholder={words.selector}
            value={selector}
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => edit({ clicks: clicks.with(index, event.currentTarget.value) })}
          />
          <IconButton
            icon="close"
            label={words.removeClick(index + 1)}
            onClick={() => edit({ clicks: clicks.toSpliced(index, 1) })}
          />
        </span>
      ))}
      <button class="command" onClick={() => edit({ clicks: [...clicks, clicks.at(-1) ?? ''] })}>
        {words.addClick}
      </button>
    </div>
  );
}

interface SwitchProps {
  label: string;
  hint: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
}

export function Switch({ label, hint, isOn, set }: SwitchProps) {
  return (
    <label class="switch" title={hint}>
      <input type="checkbox" checked={isOn} onChange={() => set(!isOn)} />
      {label}
    </label>
  );
}
