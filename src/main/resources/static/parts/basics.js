// Small pieces that many pages show.
import { component, html, nothing } from '../core/lit.js';

/** Like `condition && view()`, but false, 0 and null show as nothing. */
export const shown = (condition, view) => (condition ? view() : nothing);

export const badge = (word, tone) => html`<span class="badge ${tone}">${word}</span>`;

export const code = (text) => html`<code>${text}</code>`;

export const soft = (text) => html`<p class="soft">${text}</p>`;

/** One line, however long the text. The pointer shows all of it. */
export const clipped = (text, classes = '') =>
  shown(text, () => html`<span class="clip ${classes}" title=${text}>${text}</span>`);

/** `name` is what a screen reader says, where the label alone does not tell the button from its neighbours. */
export const button = (label, onClick, { classes = 'quiet', name = nothing } = {}) =>
  html`<button type="button" class=${classes} aria-label=${name} @click=${onClick}>${label}</button>`;

export const tab = (name, address, isCurrent) =>
  html`<a href=${address} aria-current=${isCurrent ? 'page' : nothing}>${name}</a>`;

export const panel = (title, ...content) => html`<article><h2>${title}</h2>${content}</article>`;

export const table = (headings, rows) => html`
  <div class="overflow-auto">
    <table>
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;

/** Takes pairs of a name and a value, and leaves out those that have no value. */
export const facts = (pairs) => html`
  <dl class="facts">
    ${pairs.map(([name, value]) => shown(value, () => html`<div><dt>${name}</dt><dd>${value}</dd></div>`))}
  </dl>`;

/** Its content is made when it is first opened, so that a long run costs nothing until it is looked at. */
export const fold = component((redraw) => {
  let startsOpen;
  let opened = false;
  const onToggle = () => {
    opened = true;
    redraw();
  };
  return (summary, content, open = false) => {
    startsOpen ??= open;
    return html`
      <details ?open=${startsOpen} @toggle=${onToggle}>
        <summary>${summary}</summary>${shown(startsOpen || opened, content)}
      </details>`;
  };
});
