// The verifies of one chain, newest first, each with its build and what became of every turn.
import { cfgChanges } from '../../core/builds.js';
import { when } from '../../core/format.js';
import { html, repeat } from '../../core/lit.js';
import { verifiesOf } from '../../core/verdicts.js';
import { clipped, soft } from '../../parts/basics.js';
import { buildLine, runLink, standing, verdictBadge } from '../../parts/runs.js';
import { legend, turnAxis, turnBar, turnsOfChain } from '../../parts/turns.js';

/** So that a pass under another shim.cfg is not taken for a mended DLL. */
function kinship(run, older) {
  const twin = run.shim && older.find((other) => other.shim?.dll === run.shim.dll);
  if (!twin) return '';
  const changes = cfgChanges(twin.shim.cfg, run.shim.cfg);
  return changes.length
    ? clipped(`the DLL of run ${twin.id}, but ${changes.join(', ')}`, 'second changed')
    : clipped(`the same build as run ${twin.id}`, 'second');
}

const row = (run, older) => html`
  <tr>
    <td class="which">${runLink(run.id)}${clipped(when(run.created), 'second')}</td>
    <td class="what">${clipped(run.label)}${buildLine(run.shim)}${kinship(run, older)}</td>
    <td class="result">${verdictBadge(run)}${clipped(standing(run), 'second')}</td>
    <td class="turns">${turnBar(run)}</td>
  </tr>`;

export function grid(chain, runs) {
  const verifies = runs.flatMap(verifiesOf).filter((run) => run.chain === chain.name && !run.chainRemoved);
  if (!verifies.length) return soft('No build has been verified against it yet.');
  return html`
    <table class="runs builds">
      <thead>
        <tr>
          <th class="which">Run</th><th class="what">DLL and shim.cfg</th><th class="result">Result</th>
          <th class="turns" aria-label="Turns">${turnAxis(turnsOfChain(chain))}</th>
        </tr>
      </thead>
      <tbody>${repeat(
        verifies,
        (run) => run.id,
        (run, i) => row(run, verifies.slice(i + 1)),
      )}</tbody>
    </table>
    ${legend()}`;
}
