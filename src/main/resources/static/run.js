import { get, post, start } from './api.js';
import { attemptRow, failure } from './attempts.js';
import { calibrationPanel } from './calibration.js';
import { badge, form, h, region, when } from './dom.js';
import { findings } from './findings.js';
import { activity, chainLink, liveScreen, progress } from './parts.js';

const summary = ({ run, doing }) => [
  h('h1', {}, `Run ${run.id}: ${run.kind} `, chainLink(run.chain), run.label && ` (${run.label})`),
  h('div', { class: `verdict ${run.verdict ?? run.state}` },
    h('p', {}, badge(run.verdict ?? run.state), ` ${run.reason ?? doing}`),
    run.state !== 'done' && h('progress', { max: run.turnsTotal, value: run.turnsDone, 'aria-label': 'Turns done' }),
    h('p', { class: 'soft' }, [
      progress(run), run.turnsRelabelled > 0 && `${run.turnsRelabelled} modulo π`, `${run.retries} retried`,
      run.shim && `build ${run.shim.buildId ?? run.shim.dll.slice(0, 12)}`, `started ${when(run.created)}`,
    ].filter(Boolean).join(' · ')),
    run.notes.map((note) => h('p', { class: 'soft' }, `Note: ${note}`))),
];

const actions = ({ id, kind, verdict }) => h('div', { class: 'row' },
  !verdict && form('Cancel', () => post(`runs/${id}/cancel`)),
  verdict === 'INCOMPLETE' && form('Resume', () => post(`runs/${id}/resume`)),
  kind === 'verify' && ['DIVERGED', 'CRASHED'].includes(verdict) && form('Bisect', () => start(`runs/${id}/bisect`)),
  h('a', { href: `api/runs/${id}/evidence.zip` }, 'Download all the evidence'));

export function runPage(id) {
  const head = region(summary);
  const buttons = region(actions);
  const screen = liveScreen();
  const live = h('div', { class: 'pair', hidden: true }, screen);
  const calibration = calibrationPanel(id);
  const outcome = h('div');
  const list = h('div');
  const attempts = [];
  let shownEnd = null;
  calibration.hidden = true;

  async function showEnd() {
    const run = await get(`runs/${id}`);
    const last = attempts.at(-1);
    const stopped = ['INCOMPLETE', 'CRASHED'].includes(run.verdict) && last?.outcome.result === 'Failed';
    outcome.replaceChildren(h('div', {}, stopped && [h('h2', {}, 'Where it stopped'), failure(id, last)], findings(run, attempts)));
  }

  return {
    title: `Run ${id}`,
    element: h('div', {}, head, buttons, calibration, live, outcome, h('h2', {}, 'Attempts'), list),
    async refresh() {
      const [run, status] = await Promise.all([get(`runs/${id}?brief=true`), get('status')]);
      const vms = status.vms.filter((vm) => vm.run === run.id);
      head.show({ run, doing: vms.map(activity).join('; ') });
      buttons.show({ id, kind: run.kind, verdict: run.verdict });
      calibration.hidden = run.kind !== 'calibrate' || !vms.length;
      live.hidden = run.kind === 'calibrate' || !vms.length;
      if (!calibration.hidden) await calibration.refresh(vms[0].id);
      if (!live.hidden) screen.watch(vms[0].id);
      if (run.finished && run.finished === shownEnd) return;
      for (const attempt of await get(`runs/${id}/attempts?skip=${attempts.length}`)) {
        attempts.push(attempt);
        list.append(attemptRow(id, attempt));
      }
      if (run.finished) await showEnd();
      else outcome.replaceChildren();
      shownEnd = run.finished;
    },
  };
}
