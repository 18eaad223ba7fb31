// What a person can do for a run that is being played: watch its screen, answer a calibration, or teach a dialog.
import { get } from '../../core/api.js';
import { lab, vmsOf } from '../../core/lab.js';
import { component, html, repeat } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { button, shown } from '../../parts/basics.js';
import { liveScreen } from '../../parts/screens.js';
import { calibrationForm } from './calibration.js';
import { teachLive } from './teach.js';

/** Puts that around the run's summary. What needs an answer comes first, so that it is in view. */
export const operatorPanel = component((redraw) => {
  // Teaching opens when the run asks for help, and stays open: one dialog often leads to another.
  let teaching = false;
  let neededHelp = false;
  let lastQuestion;
  let watched;
  let attended = false;

  function toggleTeaching() {
    teaching = !teaching;
    redraw();
  }

  async function loadCalibration(run) {
    const state = await get(`runs/${run.id}/calibration`);
    // A question comes before teaching that nobody needs any more.
    if (state?.question && state.question.number !== lastQuestion) teaching = false;
    lastQuestion = state?.question?.number;
    attended = Boolean(state);
    redraw();
    return state;
  }

  const calibration = (run, vm) =>
    loaded({
      key: lab.tick,
      load: () => loadCalibration(run),
      view: (state) =>
        shown(
          state && (!teaching || state.backTo),
          () => html`<article>${calibrationForm(run.id, vm, state, teaching)}</article>`,
        ),
    });

  const screens = (vms) => html`
    <article class="live">
      ${shown(!teaching && !attended, () =>
        repeat(
          vms,
          (vm) => vm.id,
          (vm) => html`<figure>${liveScreen(vm)}<figcaption>VM ${vm.id}</figcaption></figure>`,
        ),
      )}
      ${button(teaching ? 'Stop teaching' : 'Teach a dialog on the live screen', toggleTeaching)}
    </article>`;

  return (run, summary) => {
    const vms = vmsOf(run);
    const helped = vms.find((vm) => vm.help);
    teaching ||= Boolean(helped) && !neededHelp;
    neededHelp = Boolean(helped);
    const vm = helped ?? vms.find(({ id }) => id === watched) ?? vms[0];
    watched = vm?.id;
    return html`
      ${shown(helped, () => html`<p class="problem" role="alert">This run may need help.</p>`)}
      ${shown(vm && run.kind === 'calibrate', () => calibration(run, vm))}
      ${shown(vm && teaching, () => html`<article>${teachLive(run.id, vm)}</article>`)}
      <div class="with-screen">${summary}${shown(vm, () => screens(vms))}</div>`;
  };
});
