// Marks a click, and perhaps a region, on a picture. The number fields are the truth, so a keyboard can do it all.
import { field, h } from './dom.js';

const DRAG_PIXELS = 4;

const number = (label, name, required) => field(label, { type: 'number', name, min: 0, required });

/** Puts a mark on a picture of that size, at x and y, and perhaps with a width and a height. */
export function place(mark, values, size) {
  values.forEach((value, i) => {
    mark.style[['left', 'top', 'width', 'height'][i]] = `${(100 * value) / size[i % 2]}%`;
  });
}

/** `click` names the two fields of the click. A region's are x, y, width and height. */
export function picker(image, { click, withRegion }) {
  const spot = h('div', { class: 'spot', hidden: true });
  const box = h('div', { class: 'box', hidden: true });
  const fields = h('div', { class: 'row', oninput: () => draw() },
    withRegion && ['x', 'y', 'width', 'height'].map((name) => number(`Region ${name}`, name, true)),
    number('Click x', click[0], !withRegion), number('Click y', click[1], !withRegion));
  const input = (name) => fields.querySelector(`[name=${name}]`);

  function show(mark, names) {
    const values = names.map((name) => input(name).valueAsNumber);
    mark.hidden = values.some(Number.isNaN);
    place(mark, values, [image.naturalWidth, image.naturalHeight]);
  }

  function draw() {
    show(spot, click);
    if (withRegion) show(box, ['x', 'y', 'width', 'height']);
  }

  function set(values) {
    for (const [name, value] of Object.entries(values)) input(name).value = value ?? '';
    draw();
  }

  function at(event) {
    const bounds = image.getBoundingClientRect();
    const scale = image.naturalWidth / bounds.width;
    return [event.clientX - bounds.left, event.clientY - bounds.top].map((value) => Math.max(0, Math.round(value * scale)));
  }

  let from;
  function dragged(event) {
    const [x, y] = at(event);
    const [width, height] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
    const isDrag = withRegion && width + height > DRAG_PIXELS;
    if (isDrag) set({ x: Math.min(x, from[0]), y: Math.min(y, from[1]), width, height });
    return isDrag;
  }

  image.addEventListener('load', draw);
  const element = h('div', {}, h('div', {
    class: 'picker',
    onpointerdown: (event) => { from = at(event); },
    onpointermove: (event) => from && event.buttons && dragged(event),
    onpointerup: (event) => {
      if (from && !dragged(event)) set({ [click[0]]: from[0], [click[1]]: from[1] });
      from = null;
    },
  }, image, spot, box), fields);
  element.set = set;
  element.clear = () => set(Object.fromEntries([...fields.querySelectorAll('input')].map(({ name }) => [name, null])));
  return element;
}
