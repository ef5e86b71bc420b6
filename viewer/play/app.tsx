// The page: its look, and its tie to the server.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Theme } from '../link';
import type { Language } from '../words';
import { IconButton, Notice } from './parts';
import type { Session } from './protocol';
import { getSession, ServerError } from './server';
import { useKept } from './storage';
import { LANGUAGES, WordsContext } from './words';
import { Workbench } from './workbench';

export function App() {
  const preferred = navigator.language.startsWith('ja') ? 'ja' : 'en';
  const [language, setLanguage] = useKept<Language>('language', preferred);
  const [theme, setTheme] = useKept<Theme | undefined>('theme', undefined);
  const [session, setSession] = useState<Session>();
  const [trouble, setTrouble] = useState<ServerError>();
  const words = LANGUAGES[language];

  function report(error: unknown) {
    if (error !== undefined && !(error instanceof ServerError)) throw error;
    setTrouble(error);
  }

  async function connect() {
    try {
      const fresh = await getSession();
      setSession((now) => now ?? fresh);
      setTrouble((now) => (now?.reason === 'gone' ? undefined : now));
    } catch (error) {
      report(error);
    }
  }

  // One who comes back from the terminal may have stopped the server there.
  useEffect(() => {
    connect();
    addEventListener('focus', connect);
    return () => removeEventListener('focus', connect);
  }, []);

  useLayoutEffect(() => {
    document.title = `rondo · ${words.playground}`;
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = theme ?? '';
  }, [language, theme]);

  function switchTheme() {
    const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    setTheme(isDark ? 'light' : 'dark');
  }

  const top = (navigation?: ComponentChildren) => (
    <>
      <header class="top">
        <h1>
          rondo <span>{words.playground}</span>
        </h1>
        {navigation}
        <div class="look bar">
          <IconButton icon="theme" label={words.theme} onClick={switchTheme} />
          <button class="command" onClick={() => setLanguage(language === 'en' ? 'ja' : 'en')}>
            {words.otherLanguage}
          </button>
        </div>
      </header>
      {trouble && (
        <Notice text={words.troubles[trouble.reason](trouble.message)}>
          {trouble.reason === 'gone' ? (
            <button class="command" onClick={connect}>
              {words.retry}
            </button>
          ) : (
            <IconButton icon="close" label={words.close} onClick={() => setTrouble(undefined)} />
          )}
        </Notice>
      )}
    </>
  );

  return (
    <WordsContext.Provider value={words}>
      {session ? <Workbench {...{ top, session, setSession, report, language, theme }} /> : top()}
    </WordsContext.Provider>
  );
}
