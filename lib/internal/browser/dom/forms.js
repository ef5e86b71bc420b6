'use strict';
// What jsdom's forms lack: `form.user`, and `new FormData(form)` for the FormData that fetch takes.

const { implOf, interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const { nodeRoot } = part('helpers/node');
const { isButton, isDisabled } = part('helpers/form-controls');

/** @param {Impl} form @returns {Impl[]} */
const controlsOf = (form) => Array.from(wrapperOf(form.elements), implOf);

/** Asked for each property of a form, so it is kept until the tree changes. @param {Impl} form */
function controlNames(form) {
  const root = nodeRoot(form);
  if (form._names?.root !== root || form._names.version !== root._version) {
    const names = controlsOf(form).flatMap((control) =>
      ['id', 'name'].map((attribute) => control.getAttributeNS(null, attribute)),
    );
    form._names = { root, version: root._version, all: new Set(names.filter(Boolean)) };
  }
  return form._names.all;
}

/** jsdom's own proxy, around this one, answers `get` and `has` from it. @type {ProxyHandler<object>} */
const namedControls = {
  getOwnPropertyDescriptor(wrapper, key) {
    const own = Reflect.getOwnPropertyDescriptor(wrapper, key);
    const form = implOf(wrapper);
    if (own || typeof key !== 'string' || !controlNames(form).has(key)) return own;
    return { value: wrapperOf(form.elements.namedItem(key)), configurable: true };
  },
};

/** @param {Impl} control @param {Impl | null} submitter @returns {unknown[]} */
function valuesOf(control, submitter) {
  const { _localName: tag, type } = control;
  if (isDisabled(control) || !['button', 'input', 'select', 'textarea'].includes(tag)) return [];
  if (isButton(control) && control !== submitter) return [];
  if ((type === 'checkbox' || type === 'radio') && !control.checked) return [];
  if (type === 'file') {
    return [new (requireBuiltin('buffer').File)([], '', { type: 'application/octet-stream' })];
  }
  if (tag !== 'select') return [control.value];
  const chosen = [...wrapperOf(control).options].filter((it) => it.selected && !it.disabled);
  return chosen.map((option) => option.value);
}

/** @type {ProxyHandler<AnyFunction>} */
const takesForm = {
  construct(FormData, [form, submitter], newTarget) {
    const isForm = interfaceOf('HTMLFormElement').is(form);
    const data = Reflect.construct(FormData, isForm ? [] : [form], newTarget);
    for (const control of isForm ? controlsOf(implOf(form)) : []) {
      const name = control.getAttributeNS(null, 'name');
      if (name) for (const value of valuesOf(control, implOf(submitter))) data.append(name, value);
    }
    return data;
  },
};

function extendForms() {
  const forms = interfaceOf('HTMLFormElement');
  const { setup } = forms;
  /** @param {object} wrapper @param {unknown[]} rest */
  forms.setup = (wrapper, ...rest) => setup(new Proxy(wrapper, namedControls), ...rest);

  const existing = Reflect.getOwnPropertyDescriptor(globalThis, 'FormData');
  if (!existing?.configurable) return;
  const make = () => new Proxy(existing.get?.() ?? existing.value, takesForm);
  defineLazy(globalThis, 'FormData', make, false);
}

module.exports = { extendForms };
