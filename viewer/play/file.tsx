// Saving the open file. Nothing else writes it.
import { useRef, useState } from 'preact/hooks';
import { Notice } from './parts';
import type { Session } from './protocol';
import { getSession, postSave, ServerError } from './server';
import type { Sheets } from './sheets';
import { useWords } from './words';

export function useFile(
  session: Session,
  setSession: (session: Session) => void,
  { sheet, draft, edit }: Sheets,
  report: (error: unknown) => void,
) {
  const [isConflict, setConflict] = useState(false);
  const isSaving = useRef(false);

  /** Makes the draft an edit of the file that `next` has. */
  function adopt(next: Session, change: { code?: string }) {
    const { code, version } = next.file!;
    edit({ ...change, version }, { ...sheet, original: { ...sheet.original, code, version } });
    setSession(next);
    setConflict(false);
    report(undefined);
  }

  async function write(version: string) {
    const { code } = draft;
    const saved = await postSave({ code, version });
    adopt({ ...session, file: { ...sheet.file!, code, version: saved.version } }, {});
  }

  const attempt = (action: () => Promise<void>) => async () => {
    if (!sheet.file || isSaving.current) return;
    isSaving.current = true;
    try {
      await action();
    } catch (error) {
      if (error instanceof ServerError && error.reason === 'changed-on-disk') setConflict(true);
      else report(error);
    }
    isSaving.current = false;
  };

  return {
    isConflict: isConflict && sheet.file !== undefined,
    save: attempt(() => write(draft.version!)),
    overwrite: attempt(async () => write((await getSession()).file!.version)),
    load: attempt(async () => {
      const next = await getSession();
      adopt(next, { code: next.file!.code });
    }),
  };
}

export function Conflict({ name, file }: { name: string; file: ReturnType<typeof useFile> }) {
  const words = useWords();
  return (
    <Notice text={words.conflict(name)}>
      <button class="command" onClick={file.overwrite}>
        {words.overwrite}
      </button>
      <button class="command" onClick={file.load}>
        {words.loadFromDisk}
      </button>
    </Notice>
  );
}
