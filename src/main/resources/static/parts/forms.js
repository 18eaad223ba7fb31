// Forms, dialogs and buttons that ask the daemon for something. None can be sent again until it has its answer.
import { refresh } from '../core/lab.js';
import { component, html, render } from '../core/lit.js';
import { sentence } from '../core/wording.js';
import { button, shown } from './basics.js';
import { valuesOf } from './fields.js';

/** `submit` gets the form's values, and may return words to show. `outcome` shows them, or the refusal. */
export const form = component((redraw) => {
  let busy = false;
  let done = '';
  let problem = '';

  async function send(event, submit) {
    event.preventDefault();
    if (busy) return;
    [busy, done, problem] = [true, '', ''];
    redraw();
    try {
      done = await submit(valuesOf(event.target));
      await refresh();
    } catch (error) {
      problem = sentence(error.message);
    }
    busy = false;
    redraw();
  }

  return (submit, layout) => {
    const outcome = html`
      <p class="problem" role="alert" ?hidden=${!problem}>${problem}</p>
      <p role="status" ?hidden=${!done}>${done}</p>`;
    return html`<form @submit=${(event) => send(event, submit)}>${layout({ busy, outcome })}</form>`;
  };
});

/** Its fields, and below them its button. */
export const simpleForm = (label, submit, fields) =>
  form(submit, ({ busy, outcome }) => html`${fields}${outcome}<button aria-busy=${busy}>${label}</button>`);

/**
 * Opens a dialog, and resolves once it has closed. The button `yes` calls `submit`, and a refusal keeps the dialog open.
 * Without fields, the keyboard starts on `no`, so that a second Enter does no harm.
 */
export function ask({ title, text, fields, yes, no = 'Close', danger = false, submit }) {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  const { promise, resolve } = Promise.withResolvers();
  const close = () => dialog.close();
  const layout = ({ busy, outcome }) => html`
    <h2>${title}</h2>
    ${shown(text, () => html`<p>${text}</p>`)}${fields}${outcome}
    <div class="buttons">
      ${button(no, close)}
      ${shown(yes, () => html`<button class=${danger ? 'danger' : ''} aria-busy=${busy}>${yes}</button>`)}
    </div>`;
  const submitAndClose = async (values) => {
    await submit(values);
    close();
  };
  dialog.ariaLabel = title;
  dialog.addEventListener('close', () => resolve(dialog.remove()));
  render(html`<article>${form(submitAndClose, layout)}</article>`, dialog);
  dialog.showModal();
  return promise;
}

/** A button that acts at once. A refusal comes in a dialog, as the button may be gone by then. */
export const action = component((redraw) => {
  let busy = false;

  async function run(act) {
    if (busy) return;
    busy = true;
    redraw();
    try {
      await act();
    } catch (error) {
      ask({ title: 'That did not work', text: sentence(error.message) });
    }
    await refresh();
    busy = false;
    redraw();
  }

  return (label, act, { classes = 'quiet', name = label, disabled = false } = {}) =>
    html`<button type="button" class=${classes} aria-label=${name} aria-busy=${busy} ?disabled=${disabled}
      @click=${() => run(act)}>${label}</button>`;
});
