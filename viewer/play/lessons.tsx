import type { RefObject } from 'preact';
import { IconButton, Prose } from './parts';
import type { Sheet, Sheets } from './sheets';
import { useWords } from './words';

const lessonsIn = (sheets: Sheet[]) => sheets.filter(({ lesson }) => lesson);

export function LessonList(props: Sheets & { dialog: RefObject<HTMLDialogElement | null> }) {
  const { sheets, sheet, isEdited, choose, dialog } = props;
  const words = useWords();
  const close = () => dialog.current!.close();
  return (
    <dialog class="lessons" ref={dialog} aria-label={words.lessons}>
      <header>
        <h2>{words.lessons}</h2>
        <IconButton icon="close" label={words.close} onClick={close} />
      </header>
      <p>{words.lessonsKeepWork}</p>
      <ol>
        {lessonsIn(sheets).map((each, index) => (
          <li>
            <button
              aria-current={each === sheet}
              onClick={() => {
                choose(each.id);
                close();
              }}
            >
              <b>{index + 1}</b>
              <span>{each.lesson!.title[words.code]}</span>
              <small>{isEdited(each) ? words.edited : words.loops[each.original.loop]}</small>
            </button>
          </li>
        ))}
      </ol>
    </dialog>
  );
}

/** Its text gives the output away, so it is withheld from one who is guessing. */
export function LessonCard({
  sheets,
  sheet,
  choose,
  isWithheld,
}: Sheets & { isWithheld: boolean }) {
  const words = useWords();
  const lessons = lessonsIn(sheets);
  const index = lessons.indexOf(sheet);
  const { title, text } = sheet.lesson!;
  const turn = (icon: 'previous' | 'next', to: Sheet | undefined) => (
    <IconButton icon={icon} label={words[icon]} disabled={!to} onClick={() => choose(to!.id)} />
  );
  return (
    <article class="lesson card">
      <header>
        <h2>
          <small>{words.lessonNumber(index + 1, lessons.length)}</small>
          {title[words.code]}
        </h2>
        {turn('previous', lessons[index - 1])}
        {turn('next', lessons[index + 1])}
      </header>
      <Prose text={isWithheld ? words.withheld : text[words.code]} />
    </article>
  );
}
