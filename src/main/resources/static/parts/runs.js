// How a run is named and summed up, wherever it is shown.
import { cfgName, dllName } from '../core/builds.js';
import { count, dotted, timeLeft, when } from '../core/format.js';
import { vmsOf } from '../core/lab.js';
import { html } from '../core/lit.js';
import { caveat, hasSeveralDlls, toneOf } from '../core/verdicts.js';
import { reworded } from '../core/wording.js';
import { badge, clipped, shown } from './basics.js';

export const runLink = (id) => html`<a href="#/runs/${id}">run ${id}</a>`;

export const chainLink = (name) => html`<a href="#/chains/${name}" title=${name}>${name}</a>`;

export function chainOfRun(run) {
  if (run.kind === 'suite') return count(run.chains.length, 'chain');
  return run.chainRemoved ? `${run.chain} (removed)` : shown(run.chain, () => chainLink(run.chain));
}

export const verdictBadge = (run) => badge(dotted(run.verdict ?? run.state, caveat(run)), toneOf(run));

export const buildLine = (shim) =>
  shown(shim, () => html`<span class="build">${clipped(dllName(shim), 'dll')} ${clipped(cfgName(shim.cfg))}</span>`);

export const buildOfRun = (run) => (hasSeveralDlls(run) ? clipped('each chain’s own DLL') : buildLine(run.shim));

export function progress({ kind, probes, turnsDone, turnsTotal }) {
  if (kind === 'bisect') return count(probes ?? 0, 'probe');
  if (kind === 'sweep') return `${turnsDone} of ${count(turnsTotal, 'setting')}`;
  return turnsTotal ? `${turnsDone} of ${count(turnsTotal, 'turn')}` : '';
}

export const activity = (vm) => dotted(vm.turn != null && `turn ${vm.turn}`, vm.step);

/** Why it ended as it did, or what it is doing or waiting for. */
export function standing(run) {
  if (run.state === 'done') return reworded(run.reason);
  const doing = vmsOf(run).map(activity).join('; ');
  const start = run.expectedStart && `expected to start ${when(run.expectedStart)}`;
  return dotted(reworded(run.reason) || doing, run.state === 'running' ? timeLeft(run.estimateSeconds) : start);
}
