// A sheet is one text to work on: the user's own, the open file, or a lesson. Each keeps its own draft.
import { useMemo, useState } from 'preact/hooks';
import type { Lesson, OpenFile, Program, Session } from './protocol';
import { keep, recall, useKept } from './storage';

export interface Draft extends Required<Program> {
  /** Of the file that the code was edited from, so that a save cannot replace a text never seen. */
  version?: string;
}

export interface Sheet {
  id: string;
  original: Draft;
  lesson?: Lesson;
  file?: OpenFile;
}

const FIRST_SCRIPT: Draft = {
  syntax: 'script',
  loop: 'node',
  clicks: [],
  code: `console.log('start');

setTimeout(() => {
  console.log('timer');
}, 0);

Promise.resolve().then(() => {
  console.log('promise');
});

console.log('end');
`,
};

const FIRST_PAGE: Partial<Draft> = {
  clicks: ['button'],
  code: `<button>Go</button>

<script>
  const button = document.querySelector('button');
  button.addEventListener('click', () => {
    queueMicrotask(() => console.log('microtask'));
    console.log('click');
  });
</script>
`,
};

/** A change of syntax. An example that was never edited gives way to one that fits. */
export function withSyntax({ code }: Draft, syntax: Draft['syntax']): Partial<Draft> {
  if (code === FIRST_SCRIPT.code && syntax === 'html') return { ...FIRST_PAGE, syntax };
  if (code === FIRST_PAGE.code) return { code: FIRST_SCRIPT.code, clicks: [], syntax };
  return { syntax };
}

function sheetsOf({ file, lessons }: Session): Sheet[] {
  const ofFile = (file: OpenFile): Sheet => {
    const { path, code, syntax, version } = file;
    const loop = syntax === 'html' ? 'browser' : 'node';
    return { id: `file:${path}`, file, original: { code, syntax, loop, clicks: [], version } };
  };
  const ofLesson = (lesson: Lesson): Sheet => {
    const { id, code, syntax, loop, clicks = [] } = lesson;
    return { id: `lesson:${id}`, lesson, original: { code, syntax, loop, clicks } };
  };
  const own = { id: 'own', original: FIRST_SCRIPT };
  return [...(file ? [ofFile(file)] : []), own, ...lessons.map(ofLesson)];
}

/** Only what differs from the original, so that code which was not edited follows the disk. */
type Edits = Partial<Draft>;

function editsOf({ original }: Sheet, { code, version, ...settings }: Draft): Edits {
  const changed = Object.entries(settings).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(original[name as keyof Draft]),
  );
  return { ...Object.fromEntries(changed), ...(code !== original.code && { code, version }) };
}

export function useSheets(session: Session) {
  const sheets = useMemo(() => sheetsOf(session), [session]);
  const [chosen, choose] = useKept('sheet', sheets[0].id, 'sessionStorage');
  const [edits, setEdits] = useState<Record<string, Edits | undefined>>(() =>
    Object.fromEntries(sheets.map(({ id }) => [id, recall<Edits>(id)])),
  );
  const [unkept, setUnkept] = useState<string[]>([]);
  const draftOf = ({ id, original }: Sheet): Draft => ({ ...original, ...edits[id] });
  const sheet = sheets.find(({ id }) => id === chosen) ?? sheets[0];

  function store(id: string, next: Edits) {
    const isKept = keep(id, Object.keys(next).length > 0 ? next : undefined);
    setUnkept((now) => [...now.filter((other) => other !== id), ...(isKept ? [] : [id])]);
    return next;
  }

  return {
    sheets,
    sheet,
    draft: draftOf(sheet),
    choose,
    isEdited: (other: Sheet) => draftOf(other).code !== other.original.code,
    /** Whether a reload would lose something, as the browser's storage is full or forbidden. */
    isAtRisk: unkept.length > 0,
    edit: (change: Partial<Draft>, target = sheet) =>
      setEdits((now) => {
        const draft = { ...target.original, ...now[target.id], ...change };
        return { ...now, [target.id]: store(target.id, editsOf(target, draft)) };
      }),
  };
}

export type Sheets = ReturnType<typeof useSheets>;
