// Builds the page. Strings always become text nodes, so nothing from a save or a log can be markup.

export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** A part of the page that is drawn again only when its data has changed, and then keeps the keyboard's place. */
export function region(draw) {
  const element = h('div');
  let drawn;
  const identity = (node) => node.getAttribute('href') ?? node.getAttribute('aria-label') ?? node.textContent;
  element.show = (data) => {
    const key = JSON.stringify(data);
    if (key === drawn) return;
    drawn = key;
    const focused = element.contains(document.activeElement) && identity(document.activeElement);
    element.replaceChildren(...present([draw(data)]));
    if (focused) [...element.querySelectorAll('a, button, summary')].find((node) => identity(node) === focused)?.focus();
  };
  return element;
}

export const badge = (word) => h('span', { class: `badge ${word}` }, word);

export function table(headings, rows, empty) {
  if (!rows.length) return h('p', { class: 'soft' }, empty);
  return h('div', { class: 'scroll' }, h('table', {},
    h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading)))),
    h('tbody', {}, rows.map((cells) => h('tr', {}, cells.map((cell) => h('td', {}, cell)))))));
}

/** Its content is made when it is first opened, so that a long run costs nothing until it is looked at. */
export function fold(summary, content, attributes = {}) {
  const details = h('details', attributes, h('summary', {}, summary));
  const fill = () => details.children.length === 1 && details.append(...present([content()]));
  if (details.open) fill();
  details.addEventListener('toggle', fill);
  return details;
}

export const field = (label, attributes) => h('label', {}, h('span', {}, label), h('input', attributes));

/** A form whose refusal is shown beside its button. */
export function form(buttonText, submit, ...children) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  let busy = false;
  const element = h('form', {
    onsubmit: async (event) => {
      event.preventDefault();
      if (busy) return;
      busy = true;
      problem.textContent = '';
      await submit(new FormData(element)).catch((error) => { problem.textContent = error.message; });
      busy = false;
    },
  }, children, h('button', {}, buttonText), problem);
  return element;
}

export const timeLeft = (seconds) => (seconds >= 120 ? `about ${Math.round(seconds / 60)} min left` : `about ${Math.max(1, seconds)} s left`);

export const when = (instant) => new Date(instant).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
