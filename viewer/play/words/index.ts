import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { english } from './english';
import { japanese } from './japanese';

export const LANGUAGES = { en: english, ja: japanese };

export const WordsContext = createContext(english);
export const useWords = () => useContext(WordsContext);
