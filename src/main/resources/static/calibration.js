// The operator's part in a calibration: watch the live screen, place the click, confirm or go back.
import { get, post } from './api.js';
import { form, h } from './dom.js';
import { liveScreen } from './parts.js';
import { picker } from './picker.js';

function inWords({ question, doing }) {
  if (!question) return [doing ?? 'Working. Nothing to confirm just now.'];
  return [
    'Wait until the screen shows ', h('strong', {}, question.button), ` (${question.screen}). `,
    question.seenBefore ? 'It is found by itself if it looks as it did before; confirm only if that does not happen.'
      : question.click ? 'If the ring is not on it, click on it. Then confirm.' : 'Click on its lettering, then confirm.',
  ];
}

export function calibrationPanel(run) {
  const screen = liveScreen();
  const marks = picker(screen, { click: ['x', 'y'] });
  const prompt = h('p', { id: 'question', role: 'status' });
  const problem = h('p', { class: 'warning', role: 'alert' });
  let question;

  const back = h('button', {
    type: 'button',
    onclick: () => post(`runs/${run}/back`).then(() => show({}), (error) => { problem.textContent = error.message; }),
  });
  const confirm = form('Confirm', async (data) => {
    await post(`runs/${run}/confirm`, [...data, ['number', question.number]]);
    show({ doing: 'Checking that click.' });
  }, marks);
  const button = confirm.querySelector('button');
  confirm.prepend(h('div', { class: 'bar' }, button, h('div', {}, prompt, problem, confirm.querySelector('.problem')), back));

  function show(state) {
    const next = state.question;
    if (next?.number !== question?.number) marks.set({ x: next?.click?.x, y: next?.click?.y });
    question = next;
    problem.textContent = next?.problem ?? '';
    prompt.replaceChildren(...inWords(state));
    button.disabled = !next;
    back.disabled = !state.backTo;
    back.textContent = state.backTo ? `Back to ${state.backTo}` : 'Back';
  }

  const panel = h('section', {}, confirm);
  panel.refresh = async (vm) => {
    const state = await get(`runs/${run}/calibration`);
    if (state) screen.watch(vm);
    show(state ?? {});
    return state;
  };
  return panel;
}
