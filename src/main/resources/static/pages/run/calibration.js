// The operator's part in a calibration: watch the live screen, place the click, confirm or go back.
import { post } from '../../core/api.js';
import { component, html } from '../../core/lit.js';
import { reworded } from '../../core/wording.js';
import { shown } from '../../parts/basics.js';
import { action, form } from '../../parts/forms.js';
import { liveScreen, picker } from '../../parts/screens.js';

const WORKING = 'Working. Nothing to confirm just now.';

function instruction({ seenBefore, click }) {
  if (seenBefore) return 'It is found by itself if it looks as it did before; confirm only if that does not happen.';
  return click ? 'If the ring is not on it, click on it. Then confirm.' : 'Click on its lettering, then confirm.';
}

const inWords = (question) =>
  html`Wait until the screen shows <strong>${question.button}</strong> (${question.screen}). ${instruction(question)}`;

/** While the operator teaches a dialog, which has a picker of its own, this is only its prompt. */
export const calibrationForm = component((redraw) => {
  let answered;
  return (run, vm, state, teaching) => {
    // The daemon's next answer takes a moment, and the question must not be answered twice meanwhile.
    const question = state.question?.number === answered ? null : state.question;
    async function answer(path, values) {
      await post(`runs/${run}/${path}`, values);
      answered = question?.number;
      redraw();
    }
    const marks = { click: ['x', 'y'], round: question?.number, initial: question?.click };
    const layout = ({ outcome }) => html`
      <div class="prompt">
        <button ?disabled=${!question || teaching}>Confirm</button>
        <div>
          <p id="question" role="status">${question ? inWords(question) : (state.doing ?? WORKING)}</p>
          <p class="problem" role="alert" ?hidden=${!question?.problem}>${reworded(question?.problem)}</p>
          ${outcome}
        </div>
        ${action(state.backTo ? `Back to ${state.backTo}` : 'Back', () => answer('back'), { disabled: !state.backTo })}
      </div>
      ${shown(!teaching, () => picker(liveScreen(vm), marks))}`;
    return form((values) => answer('confirm', { ...values, number: question.number }), layout);
  };
});
