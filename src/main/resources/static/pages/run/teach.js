// Teaching a dialog, or another look of a screen: from the frame of a failed attempt, or on the live screen.
import { post } from '../../core/api.js';
import { component, html, keyed } from '../../core/lit.js';
import { input } from '../../parts/fields.js';
import { form } from '../../parts/forms.js';
import { liveScreen, picker } from '../../parts/screens.js';

const HOW =
  'Drag over lettering that only this dialog has, such as its heading, then click the button that answers it.';

/** `suggest` gives a name for the next dialog, and `next` says what follows once it is learned. */
const teachForm = component((redraw) => {
  let round = 0;
  let suggested;
  return ({ path, picture, hint, suggest, next }) => {
    suggested ??= suggest();
    async function teach(values) {
      await post(path, values);
      [round, suggested] = [round + 1, null];
      redraw();
      return `Learned ${values.name}. ${next}`;
    }
    const layout = ({ busy, outcome }) => html`
      <div class="prompt">
        <button aria-busy=${busy}>Teach</button>
        <div><p>${HOW} ${hint}</p>${outcome}</div>
        ${keyed(round, input('name', { required: true, value: suggested }))}
      </div>
      ${picker(picture, { click: ['clickX', 'clickY'], withRegion: true, round })}`;
    return form(teach, layout);
  };
});

export const teachFromFrame = (run, { number, outcome: { expected } }, frame) =>
  teachForm({
    path: `runs/${run}/attempts/${number}/teach`,
    picture: html`<img class="screen" src=${frame} alt="The frame" draggable="false">`,
    hint: expected ? `If this is just another look of ${expected}, use that name and leave the click empty.` : '',
    suggest: () => `dialog-${run}-${number}`,
    next: 'Resume the run to go on.',
  });

export const teachLive = (run, vm) =>
  teachForm({
    path: `runs/${run}/teach?vm=${vm.id}`,
    picture: liveScreen(vm),
    hint: 'For another look of a screen of the recipe, use its name and leave the click empty.',
    suggest: () => `dialog-${run}-${new Date().toTimeString().slice(0, 8).replaceAll(':', '')}`,
    next: 'The run goes on; teach the next one here if one follows.',
  });
