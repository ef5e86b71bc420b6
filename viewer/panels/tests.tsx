import { useMemo } from 'preact/hooks';
import type { Test } from '../trace/recording';
import { testAt } from '../trace/tests';
import { useWords } from '../words';
import type { Words } from '../words/english';
import { baseName, testName } from '../words/format';
import type { View } from './panel';

export const testLabel = (test: Test, { tree }: Words) =>
  `${testName(test)} (${tree.outcomes[test.outcome] ?? test.outcome})`;

function optionsOf(tests: Test[], words: Words) {
  const files = new Map<string, Test[]>(tests.map(({ file }) => [file, []]));
  for (const test of tests) files.get(test.file)!.push(test);
  return [...files].map(([file, own]) => (
    <optgroup key={file} label={baseName(file)}>
      {own.map((test) => (
        <option key={test.step} value={test.step}>
          {test.outcome === 'failed' && '✗ '}
          {testLabel(test, words)}
        </option>
      ))}
    </optgroup>
  ));
}

/** Shows the test that is running, and goes to any other. */
export function TestChooser({ recording: { tests }, step, actor, jump }: View) {
  const words = useWords();
  const options = useMemo(() => optionsOf(tests, words), [tests, words]);
  if (tests.length === 0) return null;
  return (
    <select
      class="tests"
      aria-label={words.tree.goToTest}
      value={testAt(actor, step)?.step ?? ''}
      onChange={({ currentTarget }) => jump(Number(currentTarget.value))}
    >
      <option value="" disabled>
        {words.tree.goToTest}
      </option>
      {options}
    </select>
  );
}
