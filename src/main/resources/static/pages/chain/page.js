// One chain: the builds that were verified against its turns, and what it covers.
import { chainPath, get, post } from '../../core/api.js';
import { count } from '../../core/format.js';
import { chainNamed, refresh } from '../../core/lab.js';
import { guard, html } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { sentence } from '../../core/wording.js';
import { button, code, facts, fold, shown, table } from '../../parts/basics.js';
import { coverageWithARun } from '../../parts/coverage.js';
import { input } from '../../parts/fields.js';
import { ask } from '../../parts/forms.js';
import { pagedRuns } from '../../parts/run-table.js';
import { buildLine } from '../../parts/runs.js';
import { grid } from './grid.js';

const askToRename = (name) =>
  ask({
    title: `Rename ${name}`,
    text: 'Its runs stay with it. Scripts that name it must be changed.',
    fields: input('to', { required: true, value: name }),
    yes: 'Rename the chain',
    submit: async (values) => {
      const chain = await post(`${chainPath(name)}/rename`, values);
      await refresh();
      location.replace(`#/chains/${chain.name}`);
    },
  });

const askToRemove = (name) =>
  ask({
    title: `Remove ${name}?`,
    text: 'Its saves are deleted for good, unless you have exported it. The reports of its runs stay.',
    yes: 'Remove the chain',
    no: 'Keep it',
    danger: true,
    submit: async () => {
      await post(`${chainPath(name)}/remove`);
      location.replace('#/chains');
    },
  });

const buttons = ({ name, problem }) => html`
  <div class="buttons">
    ${shown(
      !problem,
      () => html`
      <a role="button" href="#/start/${name}">Verify a build</a>
      <a role="button" class="quiet" href="#/start/${name}?kind=record">Record like it</a>
      <a role="button" class="quiet" href="api/${chainPath(name)}/export.zip" download="${name}.zip">Export</a>`,
    )}
    ${button('Rename…', () => askToRename(name))}
    ${button('Remove…', () => askToRemove(name))}
  </div>`;

const recording = (chain) =>
  loaded({
    key: chain,
    load: () => get(chainPath(chain.name)),
    view: ({ shim, turns }) => [
      facts([
        ['Length', `${count(chain.turnCount, 'turn')}, from turn ${chain.firstTurn}`],
        ['Recorded with', shim ? buildLine(shim) : 'no build: it was made from loose saves'],
        ['Reproduced in full', chain.reproduced ? 'yes' : 'not yet'],
      ]),
      fold('The root of each turn', () =>
        guard([turns], () =>
          table(
            ['Turn', 'Root'],
            turns.map(({ turn, root }) => [turn, code(root)]),
          ),
        ),
      ),
    ],
  });

const content = (chain) => html`
  <article>${recording(chain)}</article>
  <article>
    <div class="heading"><h2>Builds against turns</h2><a href="#/runs?chain=${chain.name}">All its runs</a></div>
    ${pagedRuns({ chain: chain.name, kind: ['verify', 'suite'] }, (runs) => grid(chain, runs))}
  </article>
  ${coverageWithARun([chain.name])}`;

export function chainPage(name) {
  const chain = chainNamed(name);
  return html`
    <div class="heading"><h1>Chain ${name}</h1>${shown(chain, () => buttons(chain))}</div>
    ${shown(!chain, () => html`<p class="problem">There is no chain named ${name}.</p>`)}
    ${shown(chain?.problem, () => html`<p class="problem">${sentence(chain.problem)}</p>`)}
    ${shown(chain && !chain.problem, () => content(chain))}`;
}
