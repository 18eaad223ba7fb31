// The operator's part in a calibration: watch the live screen, place the click, confirm.
import { get, post } from './api.js';
import { form, h } from './dom.js';
import { liveScreen } from './parts.js';
import { picker } from './picker.js';

export function calibrationPanel(run) {
  const screen = liveScreen();
  const marks = picker(screen, { click: ['x', 'y'] });
  const prompt = h('p', { id: 'question', role: 'status' });
  const problem = h('p', { class: 'problem' });
  let question;

  function show(next) {
    if (next?.number !== question?.number) marks.set({ x: next?.click?.x, y: next?.click?.y });
    question = next;
    problem.textContent = next?.problem ?? '';
    prompt.replaceChildren(...(!next ? ['Working. Nothing to confirm just now.'] : [
      'Wait until the screen shows ', h('strong', {}, next.button), ` (${next.screen}). `,
      next.seenBefore ? 'It is found by itself if it looks as it did before; confirm only if that does not happen.'
        : next.click ? 'If the ring is not on it, click on it. Then confirm.' : 'Click on its lettering, then confirm.',
    ]));
  }

  const confirm = form('Confirm', async (data) => {
    if (!question) return;
    await post(`runs/${run}/confirm`, [...data, ['number', question.number]]);
    show(null);
  }, marks);
  // The button goes beside the question, where it is in view together with the picture.
  confirm.prepend(h('div', { class: 'row' }, confirm.querySelector('button'), prompt), problem);

  const panel = h('section', {}, confirm);
  panel.refresh = async (vm) => {
    screen.watch(vm);
    show(await get(`runs/${run}/question`));
  };
  return panel;
}
