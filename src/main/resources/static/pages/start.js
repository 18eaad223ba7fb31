// A form for each kind of run.
import { chainPath } from '../core/api.js';
import { chainNamed, lab } from '../core/lab.js';
import { component, html, repeat } from '../core/lit.js';
import { shown, soft, tab } from '../parts/basics.js';
import { checkbox, file, input, lines, select } from '../parts/fields.js';
import { simpleForm } from '../parts/forms.js';
import { queueFields, startRun, supersedeField } from '../parts/run-actions.js';

const group = (title, ...fields) => html`<fieldset><legend>${title}</legend>${fields}</fieldset>`;

const buildFields = (fallback) => [
  file('shim', { hint: `Default: ${fallback}` }),
  file('cfg', { hint: `Default: ${fallback}` }),
];

const chainNames = () => lab.chains.map((chain) => chain.name);

/** A chain is chosen for the user only if they named it, or named none and the lab has no other. */
const chainChoice = component(() => {
  let preset;
  return (named) => {
    preset ??= named || (lab.chains.length === 1 ? lab.chains[0].name : '');
    if (!lab.chains.length) return soft('There is no chain yet. Record one first.');
    return [
      repeat(chainNames(), String, (name) => checkbox('chain', { label: name, value: name, checked: name === preset })),
      shown(lab.chains.length > 1, () =>
        checkbox('all', { hint: 'Several chains are one run, with the worst verdict' }),
      ),
    ];
  };
});

function verify({ chain, ...values }) {
  if (values.all) return startRun('verify', values);
  if (!chain) throw new Error('Choose a chain');
  return startRun('verify', { ...values, chain });
}

const verifyFields = (named) => [
  group('Chains and build', chainChoice(named), buildFields('the chain’s'), file('accept')),
  group(
    'What to play',
    input('turns', { hint: 'As A..B, for one chain. Default: all' }),
    checkbox('affected', { hint: 'Those that call a hook under test' }),
    checkbox('keepGoing', { hint: 'Also play the turns after one that fails' }),
    checkbox('bisect', { hint: 'Go on to find the hooks to blame' }),
    checkbox('reload', { hint: 'Instead of playing on' }),
    checkbox('continuous', { hint: 'Even where the chain speaks against it' }),
  ),
  group(
    'What must hold',
    lines('requireHook', { hint: 'One on each line' }),
    lines('allowIdle', { hint: 'Named in shim.cfg, but need not be called' }),
    checkbox('strict', { hint: 'Allow no other order of new fleets' }),
    checkbox('noNewCode', { hint: 'Show only that the build leaves the game alone' }),
  ),
  group('In the queue', queueFields(), supersedeField()),
];

const recordFields = (named) => [
  group(
    'Chain',
    input('name', { required: true }),
    file('seed', { hint: 'The save that a new chain begins with' }),
    input('turns', { type: 'number', hint: 'How many to play, such as 50' }),
  ),
  group(
    'Instead of a seed',
    checkbox('extend', { hint: 'Add turns to the chain of that name, with its own build' }),
    select('like', chainNames(), {
      none: 'none',
      value: named,
      hint: 'Play its seed and length, and say where the two part',
    }),
  ),
  group('Build', buildFields('the guest’s')),
  group('In the queue', queueFields()),
];

const sweepFields = () => [
  group(
    'What to play',
    file('save', { required: true }),
    lines('set', {
      required: true,
      placeholder: 'fpu.force=off,0x027f',
      hint: 'KEY=V1,V2 on each line. Several lines give every combination',
    }),
  ),
  group('Build', buildFields('the guest’s')),
  group('In the queue', queueFields()),
];

const calibrateFields = () => [
  group(
    'What to play',
    file('seed', { required: true }),
    checkbox('unattended', { hint: 'Trust the recipe’s positions, and ask nothing' }),
  ),
  group('In the queue', queueFields()),
];

const KINDS = [
  {
    kind: 'verify',
    title: 'Verify',
    button: 'Start verifying',
    purpose: 'Replays a chain with a build, and tells whether the build changed the game.',
    fields: verifyFields,
    submit: verify,
  },
  {
    kind: 'record',
    title: 'Record',
    button: 'Start recording',
    purpose: 'Plays turns and keeps their saves, as a chain to verify builds against.',
    fields: recordFields,
    submit: ({ name, ...values }) => startRun(`${chainPath(name)}/record`, values),
  },
  {
    kind: 'sweep',
    title: 'Sweep',
    button: 'Start the sweep',
    purpose: 'Plays one turn under each of several settings, and compares the saves.',
    fields: sweepFields,
    submit: (values) => startRun('sweep', values),
  },
  {
    kind: 'calibrate',
    title: 'Calibrate',
    button: 'Start calibrating',
    purpose: 'Learns the game’s screens by playing two turns.',
    fields: calibrateFields,
    submit: (values) => startRun('calibrate', values),
  },
];

export function startPage(asked, named = '') {
  const current = KINDS.find(({ kind }) => kind === asked) ?? KINDS[0];
  const address = named ? `#/start/${named}` : '#/start';
  const tabs = KINDS.map(({ kind, title }) => tab(title, `${address}?kind=${kind}`, kind === current.kind));
  return html`
    <h1>Start a run</h1>
    ${shown(named && !chainNamed(named), () => html`<p class="problem">There is no chain named ${named}.</p>`)}
    <article>
      <nav class="tabs" aria-label="Kinds of run">${tabs}</nav>
      ${soft(current.purpose)}
      ${simpleForm(current.button, current.submit, html`<div class="groups">${current.fields(named)}</div>`)}
    </article>`;
}
