import { get } from '../../core/api.js';
import { lab, queued } from '../../core/lab.js';
import { guard, html } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { shown } from '../../parts/basics.js';
import { chainOfRun } from '../../parts/runs.js';
import { attemptList, whereItStopped } from './attempts.js';
import { buttons } from './buttons.js';
import { findings } from './findings.js';
import { operatorPanel } from './operator.js';
import { summary } from './summary.js';

/** The whole report can be large, so it is read only when there is something new in it. */
function report(run) {
  const found = [run, ...run.chains].flatMap((one) => [one.unconfirmedDivergence?.evidence, one.divergence?.evidence]);
  return shown(run.finished || found.some(Boolean), () =>
    loaded({
      key: [run.finished, run.pruned, run.chain, found],
      load: () => get(`runs/${run.id}`),
      view: (whole) => guard([whole], () => findings(whole)),
    }),
  );
}

const view = (run) => html`
  <div class="heading">
    <h1>Run ${run.id}: ${run.kind === 'suite' ? 'suite of' : run.kind} ${chainOfRun(run)}</h1>
    ${buttons(run)}
  </div>
  ${operatorPanel(run, summary(run))}
  ${shown(!run.pruned && ['INCOMPLETE', 'CRASHED'].includes(run.verdict), () => whereItStopped(run))}
  ${report(run)}
  ${shown(!run.pruned, () => attemptList(run))}`;

export const runPage = (id) =>
  loaded({
    key: queued(id) ? ['playing', lab.tick] : lab.slowTick,
    load: () => get(`runs/${id}`, { brief: true }),
    view,
  });
