// The editor and the stage, and what the buttons between them do.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Appearance, isRunKey } from '../framed';
import { Editor } from './editor';
import { Conflict, useFile } from './file';
import { GuessCheck, GuessForm } from './guess';
import { LessonCard, LessonList } from './lessons';
import { Icon, IconButton, MODIFIER, Notice } from './parts';
import type { Program, Session, Tool } from './protocol';
import { useRuns } from './runs';
import { Clicks, Settings, Switch } from './settings';
import { type Draft, useSheets } from './sheets';
import { download, PlayerFrame, VerdictCard, Welcome } from './stage';
import { useKept } from './storage';
import { Tabs } from './tabs';
import { verdictOf } from './verdict';
import { useWords } from './words';

function programOf({ code, syntax, loop, clicks }: Draft): Program {
  if (syntax !== 'html') return { code, syntax, loop };
  return { code, syntax, loop: 'browser', clicks: clicks.filter((selector) => selector.trim()) };
}

const isSameProgram = (a: Program, b: Program) =>
  a.code === b.code &&
  a.syntax === b.syntax &&
  a.loop === b.loop &&
  `${a.clicks}` === `${b.clicks}`;

interface Props extends Appearance {
  /** The top of the page, round the given navigation. */
  top: (navigation: ComponentChildren) => ComponentChildren;
  session: Session;
  setSession: (session: Session) => void;
  /** Shows a request's failure, or with undefined takes the last one away. */
  report: (error: unknown) => void;
}

export function Workbench({ top, session, setSession, report, language, theme }: Props) {
  const words = useWords();
  const sheets = useSheets(session);
  const { sheet, draft, edit } = sheets;
  const { result, pending, start, stop, clear } = useRuns(report);
  const file = useFile(session, setSession, sheets, report);
  const [isGuessing, setGuessing] = useKept('guessing', false);
  const [virtualTime, setVirtualTime] = useKept('virtual-time', false);
  const [guesses, setGuesses] = useKept<Record<string, string>>('guesses', {}, 'sessionStorage');
  const [isWide, setWide] = useState(false);
  const lessonList = useRef<HTMLDialogElement>(null);
  const guessField = useRef<HTMLTextAreaElement>(null);
  const editor = useRef<{ focus(): void }>(null);
  const stage = useRef<HTMLElement>(null);

  const program = programOf(draft);
  const guess = guesses[sheet.id] ?? '';
  const isEdited = sheets.isEdited(sheet);
  const isStale = !!result && !isSameProgram(result.request, program);
  const isAsking = isGuessing && !result?.page && result?.outcome.kind !== 'too-much-output';
  const verdict = useMemo(
    () => result && verdictOf(result.outcome, session.limits, words),
    [result, words],
  );
  const remark = result?.request.code === draft.code ? verdict?.remark : undefined;

  function run(tool: Tool = 'view') {
    const isGuessed = isGuessing && tool === 'view';
    if (isGuessed && !isAsking) return clear();
    start({ ...program, tool, virtualTime, asFile: !!sheet.file }, isGuessed ? guess : undefined);
  }

  function backToEditor() {
    setWide(false);
    requestAnimationFrame(() => editor.current!.focus());
  }

  useLayoutEffect(clear, [sheet.id]);
  useLayoutEffect(() => guessField.current?.focus(), [isAsking]);
  useLayoutEffect(() => {
    // Three players need the whole width.
    setWide(!!result?.page && result.request.tool === 'compare' && !isStale);
    // On a narrow screen the stage is below the editor.
    if (result?.page) stage.current!.scrollIntoView({ block: 'nearest' });
  }, [result]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isSaveKey = sheet.file && event.key === 's' && (event.ctrlKey || event.metaKey);
      if (lessonList.current!.open || !(isSaveKey || isRunKey(event))) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      if (isSaveKey) file.save();
      else run();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  });

  useEffect(() => {
    if (!sheets.isAtRisk) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [sheets.isAtRisk]);

  const openLessons = () => lessonList.current!.showModal();
  const toolButton = (tool: Tool, refusal?: string) => (
    <button
      class={sheet.lesson?.tool === tool ? 'command advised' : 'command'}
      title={refusal ?? words.toolHints[tool]}
      disabled={refusal !== undefined}
      onClick={() => run(tool)}
    >
      {words.tools[tool]}
    </button>
  );

  return (
    <>
      {top(<Tabs {...sheets} openLessons={openLessons} />)}
      {sheets.isAtRisk && <Notice text={words.notKept} />}
      {file.isConflict && <Conflict name={sheet.file!.name} file={file} />}
      <main data-wide={isWide}>
        <section class="desk">
          {sheet.lesson && <LessonCard {...sheets} isWithheld={isAsking} />}
          <div class="program card">
            <header>
              <Settings {...sheets} />
              {sheet.file && (
                <button
                  class="command"
                  title={`${sheet.file.path} (${MODIFIER}+S)`}
                  disabled={!isEdited}
                  onClick={file.save}
                >
                  {words.save}
                </button>
              )}
              {sheet.lesson && isEdited && (
                <button
                  class="command"
                  title={words.resetHint}
                  onClick={() => edit(sheet.original)}
                >
                  {words.reset}
                </button>
              )}
            </header>
            <Editor
              handle={editor}
              sheet={sheet.id}
              code={draft.code}
              syntax={draft.syntax}
              label={words.editor}
              remark={remark}
              onEdit={(code) => edit({ code })}
            />
            {draft.syntax === 'html' && <Clicks {...sheets} />}
            <footer>
              <button class="command primary" title={words.toolHints.view} onClick={() => run()}>
                <Icon name="run" />
                {words.tools.view} <kbd aria-hidden>{MODIFIER}+Enter</kbd>
              </button>
              {toolButton('compare', draft.syntax === 'html' ? words.noComparingPages : undefined)}
              {toolButton('explore')}
              <div class="switches">
                <Switch
                  {...words.guessFirst}
                  isOn={isGuessing}
                  set={(isOn) => {
                    setGuessing(isOn);
                    if (isOn) clear();
                  }}
                />
                <Switch {...words.skipWaits} isOn={virtualTime} set={setVirtualTime} />
                {result?.page && <span class="way-back">{words.wayBack}</span>}
              </div>
            </footer>
          </div>
        </section>
        <section class="stage" ref={stage} aria-busy={!!pending}>
          {pending && (
            <div class="pending card">
              <div class="emblem" />
              {words.working[pending.tool]}
              <button class="command" onClick={stop}>
                {words.stop}
              </button>
            </div>
          )}
          {result && verdict && (
            <VerdictCard verdict={verdict} result={result} isStale={isStale}>
              {result.page && (
                <>
                  <button
                    class="command"
                    title={words.saveRunHint}
                    onClick={() => download(result.page!, 'rondo-run.html').catch(report)}
                  >
                    {words.saveRun}
                  </button>
                  {isWide ? (
                    <button class="command advised widener" onClick={backToEditor}>
                      {words.showEditor}
                    </button>
                  ) : (
                    <span class="widener">
                      <IconButton
                        icon="widen"
                        label={words.hideEditor}
                        onClick={() => setWide(true)}
                      />
                    </span>
                  )}
                </>
              )}
            </VerdictCard>
          )}
          {isGuessing && result?.page && result.guess !== undefined && (
            <GuessCheck guess={result.guess} output={result.output} />
          )}
          {isAsking && (
            <GuessForm
              guess={guess}
              field={guessField}
              setGuess={(text) => setGuesses({ ...guesses, [sheet.id]: text })}
              check={() => run()}
            />
          )}
          {!result && !isAsking && <Welcome openLessons={sheet.lesson ? undefined : openLessons} />}
          {result?.page && (
            <PlayerFrame
              key={result.page}
              page={result.page}
              takesFocus={!isStale}
              grant={{ run, edit: backToEditor }}
              {...{ language, theme }}
            />
          )}
        </section>
        <p class="spoken" role="status">
          {pending ? words.working[pending.tool] : verdict?.title}
        </p>
      </main>
      <LessonList {...sheets} dialog={lessonList} />
    </>
  );
}
