// What one VM is doing, and holding it for hand work.
import { post } from '../../core/api.js';
import { dotted, timeLeft, when } from '../../core/format.js';
import { queued } from '../../core/lab.js';
import { html } from '../../core/lit.js';
import { TONES } from '../../core/verdicts.js';
import { LABELS, sentence } from '../../core/wording.js';
import { badge, clipped, shown, soft } from '../../parts/basics.js';
import { input } from '../../parts/fields.js';
import { action, ask } from '../../parts/forms.js';
import { activity, runLink } from '../../parts/runs.js';
import { liveScreen } from '../../parts/screens.js';
import { runBar } from '../../parts/turns.js';
import { requireName } from '../../parts/user.js';

const holderOf = (answer, vm) => answer.vms.find(({ id }) => id === vm.id).holder ?? 'a run';

async function hold(vm) {
  const name = await requireName();
  ask({
    title: `Hold VM ${vm.id}`,
    text: 'No run uses the VM while you hold it. One that is playing is stopped, and goes on afterwards.',
    fields: input('for', { value: '1h', hint: 'Such as 30m or 2h. If blank, until you release it' }),
    yes: 'Hold the VM',
    submit: async (values) => {
      const answer = await post('hold', { ...values, name, vm: vm.id });
      if (!answer.ok) throw new Error(`VM ${vm.id} is taken by ${holderOf(answer, vm)}`);
    },
  });
}

/** Only the daemon knows whose hold it is, so it is asked politely first. */
async function release(vm) {
  const name = await requireName();
  const answer = await post('release', { name, vm: vm.id });
  if (answer.ok) return;
  ask({
    title: `VM ${vm.id} is not yours`,
    text: `It is held by ${holderOf(answer, vm)}. Releasing it by force lets runs take it from under their hands.`,
    yes: LABELS.force,
    no: 'Leave it',
    danger: true,
    submit: async () => {
      const forced = await post('release', { name, vm: vm.id, force: true });
      if (!forced.ok) throw new Error(`VM ${vm.id} is still taken by ${holderOf(forced, vm)}`);
    },
  });
}

const playing = (vm, run) => html`
  <p class="clip">${runLink(vm.run)} ${dotted(run?.kind, run?.chain, run?.owner)}</p>
  ${shown(run, () => runBar(run))}
  <p>${activity(vm)}</p>
  <p class="soft">${timeLeft(vm.estimateSeconds)}</p>`;

const held = (vm) => html`
  <p>${clipped(`Held by ${vm.holder}`)}</p>
  <p class="soft">${dotted(vm.since && `since ${when(vm.since)}`, vm.until && `until ${when(vm.until)}`)}</p>`;

const isHeld = (vm) => vm.holder && vm.run == null;

const holdButtons = (vm) => html`
  ${shown(vm.state === 'idle', () => soft('Free for the next run.'))}
  <div class="buttons">
    ${shown(isHeld(vm), () => action('Release', () => release(vm), { name: `Release VM ${vm.id}` }))}
    ${action(isHeld(vm) ? 'Hold longer…' : 'Hold…', () => hold(vm), { name: `Hold VM ${vm.id}` })}
  </div>`;

export const vmCard = (vm) => html`
  <article class="vm">
    <div>
      <div class="heading"><h2>VM ${vm.id} ${badge(vm.state, TONES[vm.state])}</h2></div>
      ${vm.run != null ? playing(vm, queued(vm.run)) : shown(vm.holder, () => held(vm))}
      ${holdButtons(vm)}
    </div>
    <div>${liveScreen(vm)}</div>
    ${shown(vm.help, () => html`<p class="problem">May need help: ${sentence(vm.help)}</p>`)}
    ${shown(vm.notice, () => html`<p class="notice">${sentence(vm.notice)}</p>`)}
  </article>`;
