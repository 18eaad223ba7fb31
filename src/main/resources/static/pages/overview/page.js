import { get } from '../../core/api.js';
import { lab } from '../../core/lab.js';
import { html, repeat } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { runTable } from '../../parts/run-table.js';
import { latestBuild } from './latest-build.js';
import { vmCard } from './vm-card.js';

const FINISHED_RUNS = 10;

const finishedRuns = () =>
  loaded({
    key: lab.version,
    load: () => get('runs', { state: 'done', limit: FINISHED_RUNS }),
    view: (runs) => runTable(runs, 'No finished runs yet.'),
  });

export const overviewPage = () => html`
  <h1 class="unseen">Overview</h1>
  <div class="glance">
    <div>${latestBuild()}</div>
    <div>${repeat(lab.vms, (vm) => vm.id, vmCard)}</div>
  </div>
  <article id="queue">
    <h2>Queue</h2>
    ${runTable(lab.queue, 'Nothing is queued.')}
  </article>
  <article id="finished">
    <div class="heading"><h2>Finished runs</h2><a href="#/runs">All runs</a></div>
    ${finishedRuns()}
  </article>`;
