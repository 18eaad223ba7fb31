// The fields of forms. Each takes its name in REST, which also gives its label.
import { html, nothing, repeat } from '../core/lit.js';
import { LABELS } from '../core/wording.js';
import { shown } from './basics.js';

const hintLine = (hint) => shown(hint, () => html`<small>${hint}</small>`);

const labelled = (name, { label = LABELS[name], hint }, control) =>
  html`<label><span>${label}</span>${control}${hintLine(hint)}</label>`;

export const input = (name, options = {}) =>
  labelled(
    name,
    options,
    html`<input name=${name} type=${options.type ?? 'text'} value=${options.value ?? nothing}
      ?required=${options.required} placeholder=${options.placeholder ?? nothing} maxlength="200" autocomplete="off">`,
  );

export const file = (name, options = {}) => input(name, { ...options, type: 'file' });

/** Each line is one value of a repeated field. A comma would not do, since a hook's name may hold one. */
export const lines = (name, options = {}) =>
  labelled(
    name,
    options,
    html`<textarea name=${name} rows="2" ?required=${options.required} placeholder=${options.placeholder ?? nothing}
      spellcheck="false"></textarea>`,
  );

const option = (value, selected) => html`<option value=${value} ?selected=${selected}>${value}</option>`;

/** A first option that stands for no choice has the text `none`. */
export const select = (name, values, options) =>
  labelled(
    name,
    options,
    html`<select name=${name}>
      <option value="">${options.none}</option>
      ${repeat(values, String, (value) => option(value, value === options.value))}
    </select>`,
  );

export const checkbox = (name, { label = LABELS[name], hint, value = 'true', checked = false } = {}) => html`
  <label class="check">
    <input type="checkbox" name=${name} value=${value} ?checked=${checked}><span>${label}</span>${hintLine(hint)}
  </label>`;

/** A form's values by name. A field with several has a list. */
export function valuesOf(form) {
  const data = new FormData(form);
  const read = (name) => {
    if (form.elements[name] instanceof HTMLTextAreaElement)
      return data
        .get(name)
        .split('\n')
        .map((line) => line.trim());
    return data.getAll(name).length > 1 ? data.getAll(name) : data.get(name);
  };
  return Object.fromEntries(data.keys().map((name) => [name, read(name)]));
}
