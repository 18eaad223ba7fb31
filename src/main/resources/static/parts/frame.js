// What is around every page.
import { timeZone, when } from '../core/format.js';
import { lab } from '../core/lab.js';
import { html } from '../core/lit.js';
import { TONES } from '../core/verdicts.js';
import { sentence } from '../core/wording.js';
import { badge, clipped, shown, tab } from './basics.js';
import { askName, userName } from './user.js';

const SECTIONS = [
  ['', 'Overview'],
  ['runs', 'Runs'],
  ['chains', 'Chains'],
  ['start', 'Start a run'],
  ['setup', 'Set-up'],
];

function vmBadges() {
  const helped = lab.vms.find((vm) => vm.help);
  if (helped) return html`<a href="#/runs/${helped.run}">${badge(`VM ${helped.id} needs help`, 'bad')}</a>`;
  const states = [...Map.groupBy(lab.vms, (vm) => vm.state)];
  const name = (vms) => (vms.length === 1 ? `VM ${vms[0].id}` : `${vms.length} VMs`);
  return html`<a href="#/">${states.map(([state, vms]) => badge(`${name(vms)} ${state}`, TONES[state]))}</a>`;
}

const outOfDate = () => html`
  <p class="problem connection" role="alert">
    ${sentence(lab.problem)} ${shown(lab.answeredAt, () => `What you see is from ${when(lab.answeredAt)}.`)}
  </p>`;

export const frame = (current, page) => html`
  <header class="top">
    <a class="brand" href="#/"><img src="icon.svg" alt="">replayd</a>
    <nav aria-label="Pages">
      ${SECTIONS.map(([section, name]) => tab(name, `#/${section}`, section === current))}
    </nav>
    <div class="vm-badges">${shown(!lab.problem && lab.vms.length, vmBadges)}</div>
    <button type="button" class="quiet user" title="Change your name" @click=${askName}>
      ${clipped(userName() ?? 'Your name')}
    </button>
  </header>
  ${shown(lab.problem, outOfDate)}
  <main tabindex="-1" class=${lab.problem ? 'stale' : ''}>${page}</main>
  <footer class="soft">Times are in ${timeZone}.</footer>`;
