import { chainPath, postZip } from '../core/api.js';
import { dotted } from '../core/format.js';
import { lab, refresh } from '../core/lab.js';
import { component, html, repeat } from '../core/lit.js';
import { reworded } from '../core/wording.js';
import { button, fold, shown, soft, table } from '../parts/basics.js';
import { coverageWithARun } from '../parts/coverage.js';
import { checkbox, file, input } from '../parts/fields.js';
import { ask } from '../parts/forms.js';
import { chainLink } from '../parts/runs.js';

const HEADINGS = ['Chain', 'Turns', 'Recorded with', 'Reproduced in full'];

const askToImport = () =>
  ask({
    title: 'Import a chain',
    fields: [file('zip', { label: 'An exported chain', required: true }), input('name', { required: true })],
    yes: 'Import the chain',
    submit: async ({ zip, name }) => {
      const chain = await postZip(`${chainPath(name)}/import`, zip);
      await refresh();
      location.hash = `#/chains/${chain.name}`;
    },
  });

function row(chain) {
  if (chain.problem)
    return [chainLink(chain.name), '', '', html`<span class="problem">${reworded(chain.problem)}</span>`];
  return [
    chainLink(chain.name),
    `${chain.turnCount} (${chain.firstTurn}..${chain.lastTurn})`,
    dotted(chain.buildId, chain.modes),
    chain.reproduced ? 'yes' : 'not yet',
  ];
}

const together = component((redraw) => {
  const leftOut = new Set();
  const onChange = ({ target }) => {
    if (target.checked) leftOut.delete(target.value);
    else leftOut.add(target.value);
    redraw();
  };
  const box = (name) => checkbox('chain', { label: name, value: name, checked: !leftOut.has(name) });
  return (names) => {
    const chosen = names.filter((name) => !leftOut.has(name));
    return html`
      <fieldset aria-label="Chains" @change=${onChange}>${repeat(names, String, box)}</fieldset>
      ${chosen.length ? coverageWithARun(chosen) : soft('Choose a chain.')}`;
  };
});

export function chainsPage() {
  const readable = lab.chains.filter((chain) => !chain.problem).map((chain) => chain.name);
  return html`
    <div class="heading">
      <h1>Chains</h1>
      <div class="buttons">
        <a role="button" href="#/start?kind=record">Record a chain</a>
        ${button('Import…', askToImport)}
      </div>
    </div>
    <article>${lab.chains.length ? table(HEADINGS, lab.chains.map(row)) : soft('No chains yet.')}</article>
    ${shown(readable.length > 1, () => fold('What the chains cover together', () => together(readable)))}`;
}
