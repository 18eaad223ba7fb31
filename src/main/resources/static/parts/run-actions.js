// Starting and stopping runs.
import { post } from '../core/api.js';
import { dotted } from '../core/format.js';
import { button } from './basics.js';
import { checkbox, input } from './fields.js';
import { ask } from './forms.js';
import { requireName } from './user.js';

export async function startRun(path, values) {
  const run = await post(path, { ...values, owner: await requireName() });
  location.hash = `#/runs/${run.id}`;
}

export const queueFields = () => [
  input('label', { hint: 'Such as a commit' }),
  input('maxWait', { hint: 'Such as 90s or 10m. Default: no limit' }),
  checkbox('next', { hint: 'Go to the head of the queue' }),
];

export const supersedeField = () => checkbox('supersede', { hint: 'Cancel your unfinished verifies of the chain' });

/** It asks first and names the run, since a row can move under the pointer at any time. */
const askToCancel = (run) =>
  ask({
    title: `Cancel run ${run.id}?`,
    text: dotted(run.kind, run.chain, run.label, run.owner && `started by ${run.owner}`),
    yes: 'Cancel the run',
    no: 'Keep it',
    danger: true,
    submit: () => post(`runs/${run.id}/cancel`),
  });

export const cancelButton = (run) => button('Cancel', () => askToCancel(run), { name: `Cancel run ${run.id}` });
