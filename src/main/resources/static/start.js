import { get, start } from './api.js';
import { field, form, h } from './dom.js';

const file = (label, name, required = false) => field(label, { type: 'file', name, required });
const flag = (label, name) => h('label', {}, h('input', { type: 'checkbox', name, value: 'true' }), ` ${label}`);
const build = (fallback) => [file(`Shim DLL (default: ${fallback})`, 'shim'), file(`shim.cfg (default: ${fallback})`, 'cfg')];
const card = (title, submit, ...fields) => h('section', { class: 'card' }, h('h3', {}, title),
  form(title, submit, fields, field('Label', { name: 'label', maxlength: 200 })));

const onChain = (action) => (data) => {
  const chain = encodeURIComponent(data.get('chain'));
  data.delete('chain');
  return start(`chains/${chain}/${action}`, data);
};

function verify(data) {
  if (!data.has('all')) return onChain('verify')(data);
  data.delete('chain');
  return start('verify', data);
}

export function startPage(chosen) {
  const chains = h('select', { name: 'chain', required: true });
  return {
    title: 'Start a run',
    element: h('div', {}, h('h1', {}, 'Start a run'), h('div', { class: 'cards' },
      card('Verify', verify,
        h('label', {}, h('span', {}, 'Chain'), chains), flag('Every chain, in one run', 'all'), build('the chain’s'), field('Turns, as A..B (default: all)', { name: 'turns' }),
        flag('If it fails, go on to find the hooks to blame', 'bisect'), flag('Load every turn, instead of playing on', 'reload'),
        flag('Play on even where the chain says that it cannot', 'continuous'), flag('Allow no other order of new fleets', 'strict'),
        flag('Keep going after a turn that fails', 'keepGoing'), flag('Only the turns that call a hook under test', 'affected'),
        file('Rules for known differences', 'accept'),
        flag('No new code: show only that the build leaves the game alone', 'noNewCode'),
        field('A hook that must run', { name: 'requireHook' }), field('A hook that may stay idle', { name: 'allowIdle' })),
      card('Record', onChain('record'),
        field('Chain', { name: 'chain', required: true, pattern: '[A-Za-z0-9][\\w.\\-]*' }), file('Seed save', 'seed'),
        flag('No seed: extend this chain', 'extend'), field('Turns', { type: 'number', name: 'turns', min: 1, value: 50, required: true }), build('the guest’s')),
      card('Sweep', (data) => start('sweep', data),
        file('Save', 'save', true), field('Setting, as KEY=V1,V2', { name: 'set', required: true }), field('Another setting', { name: 'set' }), build('the guest’s')),
      card('Calibrate', (data) => start('calibrate', data), file('Seed save', 'seed', true), flag('Unattended', 'unattended')))),
    async refresh() {
      if (!chains.length) chains.append(...(await get('chains')).map(({ name }) => h('option', { selected: name === chosen }, name)));
    },
  };
}
