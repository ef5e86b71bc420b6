import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { Compartment, EditorState, type Text } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, WidgetType } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Ref } from 'preact';
import { useImperativeHandle, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Syntax } from './protocol';

/** What to say under a line. */
export interface Remark {
  line: number;
  column?: number | null;
  text: string;
}

/** The classes are the player's, in styles/code.css. */
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.keyword, tags.tagName], class: 'keyword' },
  { tag: [tags.string, tags.regexp], class: 'string' },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], class: 'number' },
  { tag: [tags.variableName, tags.propertyName].map(tags.function), class: 'function' },
]);

const SCRIPT = javascript();
const GRAMMARS = {
  script: SCRIPT,
  module: SCRIPT,
  typescript: javascript({ typescript: true }),
  html: html(),
};

/** Tab is not bound, so it leaves the editor as it leaves any field. */
const BASICS = [
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  syntaxHighlighting(COLOURS),
  EditorView.lineWrapping,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
];

const settings = new Compartment();

class RemarkWidget extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  toDOM() {
    return Object.assign(document.createElement('p'), {
      className: 'remark',
      textContent: this.text,
    });
  }
}

function placeOf(doc: Text, remark: Remark) {
  const { from, to } = doc.line(Math.min(Math.max(remark.line, 1), doc.lines));
  return { from, to, at: remark.column ? from + remark.column - 1 : to };
}

function decorationsOf(doc: Text, remark: Remark) {
  const { from, to, at } = placeOf(doc, remark);
  return Decoration.set([
    Decoration.line({ class: 'remarked' }).range(from),
    ...(at < to ? [Decoration.mark({ class: 'culprit' }).range(at, at + 1)] : []),
    Decoration.widget({ widget: new RemarkWidget(remark.text), block: true, side: 1 }).range(to),
  ]);
}

interface Props {
  handle: Ref<{ focus(): void }>;
  /** Each sheet has its own cursor, and its own history to undo. */
  sheet: string;
  code: string;
  syntax: Syntax;
  label: string;
  remark: Remark | undefined;
  onEdit: (code: string) => void;
}

export function Editor({ handle, sheet, code, syntax, label, remark, onEdit }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new EditorView(), []);
  const states = useMemo(() => new Map<string, EditorState>(), []);
  const latest = useRef(onEdit);
  latest.current = onEdit;
  useImperativeHandle(handle, () => view, []);

  useLayoutEffect(() => {
    parent.current!.append(view.dom);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) latest.current(state.doc.toString());
    });
    const extensions = [BASICS, report, settings.of([])];
    view.setState(states.get(sheet) ?? EditorState.create({ doc: code, extensions }));
    view.scrollDOM.scrollTop = 0;
    return () => void states.set(sheet, view.state);
  }, [sheet]);

  // Code that was replaced from outside is an edit like any other, so it can be undone.
  useLayoutEffect(() => {
    const { doc } = view.state;
    if (code === doc.toString()) return;
    const changes = { from: 0, to: doc.length, insert: code };
    view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }, [sheet, code]);

  useLayoutEffect(() => {
    const remarks = EditorView.decorations.compute(['doc'], ({ doc }) =>
      remark ? decorationsOf(doc, remark) : Decoration.none,
    );
    const name = EditorView.contentAttributes.of({ 'aria-label': label });
    const scroll =
      remark && EditorView.scrollIntoView(placeOf(view.state.doc, remark).from, { yMargin: 70 });
    view.dispatch({
      effects: [settings.reconfigure([GRAMMARS[syntax], name, remarks]), scroll ?? []].flat(),
    });
  }, [sheet, syntax, label, remark]);

  return <div class="editor" ref={parent} />;
}
