// Teaching a dialog, or another look of a screen: from the frame of a failed attempt, or on the live screen.
import { post } from './api.js';
import { field, form, h } from './dom.js';
import { liveScreen } from './parts.js';
import { picker } from './picker.js';

const HOW = 'Drag over lettering that only this dialog has, such as its heading, then click the button that answers it.';

/** `suggest` gives a name for the next dialog, and `next` says what follows once it is learned. */
function teachForm({ path, image, hint, suggest, next }) {
  const done = h('p', { role: 'status' });
  const marks = picker(image, { click: ['clickX', 'clickY'], withRegion: true });
  const name = field('Name', { name: 'name', required: true, value: suggest() });
  const element = form('Teach', async (data) => {
    done.textContent = '';
    await post(path(), data);
    done.textContent = `Learned ${data.get('name')}. ${next}`;
    marks.clear();
    name.querySelector('input').value = suggest();
  }, marks);
  element.prepend(h('div', { class: 'bar' }, element.querySelector('button'),
    h('div', {}, h('p', {}, `${HOW} ${hint}`), done, element.querySelector('.problem')), name));
  return element;
}

export function teachFromFrame(run, attempt, frame) {
  const expected = attempt.outcome.expected;
  return teachForm({
    path: () => `runs/${run}/attempts/${attempt.number}/teach`,
    image: h('img', { class: 'screen', src: frame, alt: 'The frame', draggable: 'false' }),
    hint: expected ? `If this is just another look of ${expected}, use that name and leave the click empty.` : '',
    suggest: () => `dialog-${run}-${attempt.number}`,
    next: 'Resume the run to go on.',
  });
}

export function liveTeachingPanel(run) {
  const image = liveScreen();
  let watched;
  const panel = h('section', {}, teachForm({
    path: () => `runs/${run}/teach?vm=${watched}`,
    image,
    hint: 'For another look of a screen of the recipe, use its name and leave the click empty.',
    suggest: () => `dialog-${run}-${new Date().toTimeString().slice(0, 8).replaceAll(':', '')}`,
    next: 'The run goes on; teach the next one here if one follows.',
  }));
  panel.refresh = (vm) => {
    watched = vm;
    image.watch(vm);
  };
  return panel;
}
