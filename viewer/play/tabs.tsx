import { Icon } from './parts';
import type { Sheets } from './sheets';
import { useWords } from './words';

export function Tabs({
  sheets,
  sheet,
  choose,
  isEdited,
  openLessons,
}: Sheets & { openLessons: () => void }) {
  const words = useWords();
  return (
    <nav class="bar">
      {sheets
        .filter(({ lesson }) => !lesson)
        .map((each) => (
          <button
            aria-current={each === sheet}
            title={each.file?.path}
            onClick={() => choose(each.id)}
          >
            {each.file?.name ?? words.ownCode}
            {each.file && isEdited(each) && <i role="img" aria-label={words.unsaved} />}
          </button>
        ))}
      <button aria-current={!!sheet.lesson} aria-haspopup="dialog" onClick={openLessons}>
        <Icon name="list" />
        {words.lessons}
      </button>
    </nav>
  );
}
