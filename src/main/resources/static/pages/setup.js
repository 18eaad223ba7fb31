// Looking after the lab: its checks, its old evidence, and the screens that it knows.
import { get, post } from '../core/api.js';
import { count, when } from '../core/format.js';
import { lab } from '../core/lab.js';
import { component, html, repeat } from '../core/lit.js';
import { loaded } from '../core/loaded.js';
import { reworded } from '../core/wording.js';
import { badge, button, panel, shown, soft, table } from '../parts/basics.js';
import { input } from '../parts/fields.js';
import { ask, form } from '../parts/forms.js';
import { marked } from '../parts/screens.js';

const checkRow = ({ ok, vm, name, found }) => [
  ok ? badge('ok', 'good') : badge('FAIL', 'bad'),
  vm,
  name,
  reworded(found),
];

const doctor = component((redraw) => {
  let checks;
  async function check() {
    checks = null;
    redraw();
    checks = (await get('doctor')).checks;
    redraw();
  }
  const layout = ({ busy, outcome }) => html`
    <div class="heading"><h2>Checks</h2><button aria-busy=${busy}>Check the lab</button></div>
    ${soft('Checks each thing that a run needs. A VM that does not answer can take a minute.')}${outcome}
    ${shown(checks, () => table(['Result', 'VM', 'Check', 'Found'], checks.map(checkRow)))}`;
  return () => form(check, layout);
});

const pruning = component((redraw) => {
  let pruned;
  const askToPrune = () =>
    ask({
      title: 'Prune old runs?',
      text: 'Their saves, pictures and traces are deleted for good. Such a run cannot be resumed or bisected.',
      fields: input('olderThan', { required: true, value: '30d', hint: 'Such as 12h or 30d' }),
      yes: 'Prune the runs',
      danger: true,
      submit: async (values) => {
        pruned = (await post('runs/prune', values)).runs;
        redraw();
      },
    });
  return () => html`
    <div class="heading"><h2>Old evidence</h2>${button('Prune…', askToPrune)}</div>
    ${soft('Pruning frees the disk of old runs’ saves, pictures and traces. Reports and chains stay.')}
    <p role="status">${shown(pruned, () => `Pruned ${count(pruned.length, 'run')}.`)}</p>`;
});

function askToForget({ id, screen, answer }, all) {
  const isOnlyLook = !answer && all.filter((other) => other.screen === screen).length === 1;
  ask({
    title: `Forget ${screen}?`,
    text: isOnlyLook
      ? `This is the only look of ${screen}. No run can start until it is learned again.`
      : 'Runs will no longer know this picture.',
    yes: 'Forget it',
    no: 'Keep it',
    danger: true,
    submit: () => post(`references/${id}/forget`),
  });
}

function referenceCard(reference, all) {
  const { id, screen, regions, answer, threshold, lastMatch } = reference;
  const source = `api/references/${id}.png`;
  const picture = html`<img class="screen" src=${source} alt="The picture of ${screen}" loading="lazy">`;
  const match = lastMatch
    ? `Last matched ${when(lastMatch.at)} with ${lastMatch.score.toFixed(2)}`
    : 'Has not matched yet';
  return html`
    <figure class="reference">
      <a href=${source}>${marked(picture, regions, answer)}</a>
      <figcaption>
        <div class="heading">
          <strong>${screen}</strong>
          ${button('Forget…', () => askToForget(reference, all), { name: `Forget ${screen}` })}
        </div>
        ${match}; needs ${threshold.toFixed(2)}${shown(answer, () => `; click ${answer.x},${answer.y}`)}
      </figcaption>
    </figure>`;
}

function references(all) {
  const cards = (some, empty) =>
    some.length
      ? html`<div class="pictures">${repeat(
          some,
          ({ id }) => id,
          (one) => referenceCard(one, all),
        )}</div>`
      : soft(empty);
  return [
    panel(
      'Dialogs that have been taught',
      cards(
        all.filter((one) => one.answer),
        'None. Teach one on the page of a run that it holds up.',
      ),
    ),
    panel(
      'Screens of the recipe',
      cards(
        all.filter((one) => !one.answer),
        'None. Calibrate the lab first.',
      ),
    ),
  ];
}

export const setupPage = () => html`
  <h1>Set-up</h1>
  <article>${doctor()}</article>
  <article>${pruning()}</article>
  ${loaded({ key: lab.slowTick, load: () => get('references'), view: references })}`;
