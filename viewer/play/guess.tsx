// "Guess first": the user foretells the output, and is shown where that parts from the run.
import type { Ref } from 'preact';
import { MODIFIER } from './parts';
import { useWords } from './words';

/** How many lines are shown before the first difference, and after it. */
const CONTEXT = 20;

/** Blank lines, and spaces round a line, are no part of a guess. */
const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

interface FormProps {
  guess: string;
  field: Ref<HTMLTextAreaElement>;
  setGuess: (guess: string) => void;
  check: () => void;
}

export function GuessForm({ guess, field, setGuess, check }: FormProps) {
  const words = useWords();
  return (
    <div class="guess-form card">
      <h2>{words.question}</h2>
      <p>{words.howToGuess}</p>
      <textarea
        ref={field}
        aria-label={words.yourGuess}
        rows={9}
        spellcheck={false}
        autocapitalize="off"
        value={guess}
        onInput={(event) => setGuess(event.currentTarget.value)}
      />
      <button class="command primary" onClick={check}>
        {words.check} <kbd aria-hidden>{MODIFIER}+Enter</kbd>
      </button>
    </div>
  );
}

export function GuessCheck({ guess, output }: { guess: string; output: string }) {
  const words = useWords();
  const [guessed, printed] = [linesOf(guess), linesOf(output)];
  const length = Math.max(guessed.length, printed.length);
  const rows = Array.from({ length }, (_, row) => row);
  const parting = rows.find((row) => guessed[row] !== printed[row]);
  if (parting === undefined) {
    return (
      <div class="guess-check card" data-hue="passed">
        <p role="status">{words.guessedRight}</p>
      </div>
    );
  }
  // The table scrolls by itself, as scrollIntoView would move the page too.
  const centre = (row: HTMLElement | null) =>
    row?.closest('div')!.scrollTo(0, row.offsetTop - 3 * row.offsetHeight);
  return (
    <div class="guess-check card" data-hue="parting">
      <p role="status">{words.guessParts(parting + 1, guessed[parting], printed[parting])}</p>
      <div tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              <th>{words.yourGuess}</th>
              <th>{words.output}</th>
            </tr>
          </thead>
          <tbody>
            {rows.slice(Math.max(parting - CONTEXT, 0), parting + CONTEXT).map((row) => (
              <tr aria-current={row === parting} ref={row === parting ? centre : undefined}>
                <th>
                  {guessed[row] === printed[row] ? '✓' : '✗'} {row + 1}
                </th>
                <td>{guessed[row]}</td>
                <td>{printed[row]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
