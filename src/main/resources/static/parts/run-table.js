// Lists of runs.
import { get } from '../core/api.js';
import { dotted, when } from '../core/format.js';
import { lab, queued } from '../core/lab.js';
import { component, html, repeat } from '../core/lit.js';
import { loaded } from '../core/loaded.js';
import { button, clipped, shown, soft } from './basics.js';
import { cancelButton } from './run-actions.js';
import { buildOfRun, chainOfRun, progress, runLink, standing, verdictBadge } from './runs.js';
import { runBar } from './turns.js';

const PAGE = 50;
const LARGEST_REQUEST = 200;

const row = (run) => html`
  <tr>
    <td class="which">
      <span class="clip">${runLink(run.id)} ${run.kind}</span><span class="clip second">${chainOfRun(run)}</span>
    </td>
    <td class="result">${verdictBadge(run)}${clipped(standing(run), 'second')}</td>
    <td class="what">${clipped(run.label)}${buildOfRun(run)}</td>
    <td class="played">${runBar(run)}${clipped(dotted(progress(run), run.pruned && 'pruned'), 'second')}</td>
    <td class="when">${clipped(when(run.created))}${clipped(run.owner, 'second')}</td>
    <td class="act">${shown(run.state !== 'done', () => cancelButton(run))}</td>
  </tr>`;

export function runTable(runs, empty) {
  if (!runs.length) return soft(empty);
  return html`
    <table class="runs">
      <thead>
        <tr>
          <th class="which">Run</th><th class="result">Result</th><th class="what">Build</th>
          <th class="played">Played</th><th class="when">Submitted</th><th class="act" aria-label="Actions"></th>
        </tr>
      </thead>
      <tbody>${repeat(runs, (run) => run.id, row)}</tbody>
    </table>`;
}

async function newestRuns(filters, wanted) {
  const runs = [];
  while (runs.length < wanted) {
    const limit = Math.min(LARGEST_REQUEST, wanted - runs.length);
    const page = await get('runs', { ...filters, limit, before: runs.at(-1)?.id });
    runs.push(...page);
    if (page.length < limit) break;
  }
  return runs;
}

/** Shows `view` of the newest runs that pass the filters, and says so if there are older ones. */
export const pagedRuns = component((redraw) => {
  let wanted = PAGE;
  const showMore = () => {
    wanted += PAGE;
    redraw();
  };
  const older = (size) => html`
    <p class="more">These are the newest ${size}. ${button('Show older runs', showMore)}</p>`;
  return (filters, view) =>
    loaded({
      key: [filters, wanted, lab.version],
      load: async () => ({ size: wanted, runs: await newestRuns(filters, wanted + 1) }),
      view: ({ size, runs }) => [
        view(runs.slice(0, size).map((run) => queued(run.id) ?? run)),
        shown(runs.length > size, () => older(size)),
      ],
    });
});
