// What can be done with a run. Nothing is offered that the daemon would refuse, or that has been pruned.
import { post } from '../../core/api.js';
import { html } from '../../core/lit.js';
import { button, shown } from '../../parts/basics.js';
import { file } from '../../parts/fields.js';
import { action, ask } from '../../parts/forms.js';
import { cancelButton, queueFields, startRun, supersedeField } from '../../parts/run-actions.js';

const askToRetry = ({ id, pruned }) =>
  ask({
    title: `Retry run ${id}`,
    text: 'Plays the failing turn first, and goes on with the rest only if it matches.',
    fields: [
      file('shim', {
        required: pruned,
        hint: pruned ? `That of run ${id} has been pruned` : `Default: that of run ${id}`,
      }),
      file('cfg', { hint: `Default: that of run ${id}` }),
      queueFields(),
      supersedeField(),
    ],
    yes: 'Start the retry',
    submit: (values) => startRun(`runs/${id}/retry`, values),
  });

const askToBisect = ({ id }) =>
  ask({
    title: `Bisect run ${id}`,
    text: 'Plays the failing turn with fewer hooks replaced, until those to blame are left.',
    fields: queueFields(),
    yes: 'Start the bisect',
    submit: (values) => startRun(`runs/${id}/bisect`, values),
  });

const evidence = ({ id }) => html`
  <a role="button" class="quiet" href="api/runs/${id}/evidence.zip?brief=true" title="The few useful files">Evidence</a>
  <a role="button" class="quiet" href="api/runs/${id}/evidence.zip" title="Every picture, save and trace">All files</a>`;

const canResume = (run) => run.verdict === 'INCOMPLETE' && !run.pruned && !run.chainRemoved && run.kind !== 'damaged';

export const buttons = (run) => html`
  <div class="buttons">
    ${shown(run.state !== 'done', () => cancelButton(run))}
    ${shown(canResume(run), () => action('Resume', () => post(`runs/${run.id}/resume`), { classes: '' }))}
    ${shown(run.canRetry, () => button('Retry…', () => askToRetry(run), { classes: '' }))}
    ${shown(run.canBisect, () => button('Bisect…', () => askToBisect(run)))}
    ${shown(!run.pruned, () => evidence(run))}
    ${shown(run.verdict, () => html`<a role="button" class="quiet" href="api/runs/${run.id}/junit.xml">JUnit</a>`)}
    <a role="button" class="quiet" href="api/runs/${run.id}" download="run-${run.id}.json">JSON</a>
  </div>`;
