// The words for a page: its events and its document.
import { say } from './phrase';

export const pageEnglish = {
  noEvent: 'No event has been heard yet.',
  noNodes: 'The document is empty.',
  dispatchers: { user: 'by the user', script: 'by a script', browser: 'by the browser' },
  phases: { capture: 'capture', target: 'target', bubble: 'bubble' },
  within: (type: string) => `during ${type}`,
  stopped: 'stopped',
  prevented: 'default prevented',
  acted: 'default action',
  over: 'over',
  noBubbling: 'does not bubble',
  goToListener: (node: string) => `Go to this listener on ${node}`,
  marks: { added: 'added', changed: 'changed', removed: 'removed' },
  cuts: { document: 'no longer recorded', events: 'no longer recorded' },
  text: (quoted: string) => `the text ${quoted}`,
  comment: 'a comment',

  dispatch: {
    user: (type: string, node: string) =>
      say`The user’s ${type} sets out for ${node}. The browser calls its listeners, with no script below them on the stack.`,
    script: (type: string, node: string) =>
      say`A script causes ${type} on ${node}. Its listeners are called at once, while that script is ${'still on the stack'}.`,
    browser: (type: string, node: string) =>
      say`The browser sends ${type} to ${node}, and calls its listeners with no script below them on the stack.`,
  },
  listener: {
    capture: (type: string, node: string) =>
      say`On its way down to the target, ${type} calls a ${'capture'} listener on ${node}.`,
    target: (type: string, node: string) =>
      say`${type} is at its ${'target'}, and calls a listener on ${node}.`,
    bubble: (type: string, node: string) =>
      say`${type} ${'bubbles'} up from the target, and calls a listener on ${node}.`,
  },
  microtasksWait: (type: string) =>
    say`The listener is over, but the script that caused ${type} is ${'still on the stack'}, so the microtasks wait.`,
  scriptRemains: (type: string) =>
    say`The listener is over, and the script that caused ${type} is still on the stack.`,
  microtaskAfterListener: (type: string) =>
    say`The listener has returned and ${'the stack is empty'}, so microtasks run now, before ${type} goes any further.`,
  taskGoesOn: () => say`No microtask is left, so ${'the same task'} goes on.`,
  stop: (type: string) =>
    say`${type} is ${'stopped'}: the rest of this phase’s listeners here still run, but it travels no further.`,
  stopAtOnce: (type: string) => say`${type} is ${'stopped at once'}: no other listener hears it.`,
  prevent: (type: string) =>
    say`${'preventDefault'} cancels any default action of ${type}, but does not stop it on its path.`,
  preventIgnored: {
    late: (type: string) =>
      say`${'preventDefault'} comes too late: the dispatch of ${type} is already over.`,
    passive: (type: string) =>
      say`${'preventDefault'} does nothing here, as this listener for ${type} is passive.`,
    uncancelable: (type: string) =>
      say`${'preventDefault'} does nothing here, as this ${type} cannot be cancelled.`,
  },
  actions: {
    check: (node: string) =>
      say`Nothing prevented the ${'default action'}, so ${node} keeps its state.`,
    submit: (node: string) =>
      say`Nothing prevented the ${'default action'}, so ${node} asks its form to submit.`,
    reset: (node: string) =>
      say`Nothing prevented the ${'default action'}, so ${node} asks its form to reset.`,
    link: (node: string) => say`Nothing prevented the ${'default action'} of the link ${node}.`,
    label: (node: string) =>
      say`Nothing prevented the ${'default action'} of ${node}, which is to pass a click on to its control.`,
    details: (node: string) =>
      say`Nothing prevented the ${'default action'}, so ${node} opens or closes its details.`,
  },
  dispatchEnds: (type: string) => say`The dispatch of ${type} is over.`,
  dispatchUnheard: (type: string) =>
    say`The dispatch of ${type} is over, and no listener heard it.`,
  dispatchPrevented: (type: string) =>
    say`The dispatch of ${type} is over, with its ${'default prevented'}.`,

  pageBegins: () =>
    say`The page begins to load: its ${'parser'} builds the document, and stops for each script that must run at once.`,
  loadingPauses: () =>
    say`${'The stack is empty'} again, so any microtasks run before the page goes on.`,
  parse: () => say`The ${'parser'} reads on in the HTML, and adds what it finds to the document.`,
  add: (node: string, parent: string) =>
    say`The document changes at once: ${parent} gains ${node}.`,
  remove: (node: string, parent: string) =>
    say`The document changes at once: ${parent} loses ${node}.`,
  setAttribute: (node: string, name: string, value: string) =>
    say`The attribute ${name} of ${node} is set to ${value}.`,
  removeAttribute: (node: string, name: string) => say`${node} loses its attribute ${name}.`,
  setText: (parent: string, text: string) => say`Text in ${parent} becomes ${text}.`,
  setValue: (node: string, value: string) => say`The ${'value'} of ${node} becomes ${value}.`,
  check: (node: string) => say`${node} is now ${'checked'}.`,
  uncheck: (node: string) => say`${node} is now ${'not checked'}.`,
  select: (node: string) => say`${node} is now ${'selected'}.`,
  unselect: (node: string) => say`${node} is now ${'not selected'}.`,
  queueObservers: () =>
    say`A node is changing, but ${'MutationObserver'} is not called at once: one ${'microtask'} will report all changes up to its run.`,
  cut: {
    document: () =>
      say`The page is too large or too busy to record more of its ${'document'}. The tree stays as it is here.`,
    events: () => say`The page has dispatched too many ${'events'} to record more of them.`,
  },
};
