import { get, post, start } from './api.js';
import { attemptRow, failure } from './attempts.js';
import { calibrationPanel } from './calibration.js';
import { badge, form, h, region, when } from './dom.js';
import { findings } from './findings.js';
import { activity, chainLink, liveScreen, progress } from './parts.js';
import { liveTeachingPanel } from './teach.js';

const heading = ({ id, kind, chain, label, help }) => h('h1', {},
  `Run ${id}: ${kind} `, chainLink(chain), label && ` (${label})`, help && h('span', { class: 'badge waiting', role: 'alert' }, ' may need help'));

const summary = ({ run, doing }) => [
  h('div', { class: `verdict ${run.verdict ?? run.state}` },
    h('p', {}, badge(run.verdict ?? run.state), ` ${run.reason ?? doing}`),
    run.state !== 'done' && h('progress', { max: run.turnsTotal, value: run.turnsDone, 'aria-label': 'Turns done' }),
    h('p', { class: 'soft' }, [
      progress(run), !run.verdict && run.turnsReplayed > 0 && `${run.turnsReplayed} replayed`, run.turnsRelabelled > 0 && `${run.turnsRelabelled} modulo π`, `${run.retries} retried`,
      run.shim && `build ${run.shim.buildId ?? run.shim.dll.slice(0, 12)}`, `started ${when(run.created)}`,
    ].filter(Boolean).join(' · ')),
    run.notes.map((note) => h('p', { class: 'soft' }, `Note: ${note}`))),
];

const actions = ({ id, kind, verdict, bisected }) => h('div', { class: 'row' },
  !verdict && form('Cancel', () => post(`runs/${id}/cancel`)),
  verdict === 'INCOMPLETE' && form('Resume', () => post(`runs/${id}/resume`)),
  ['verify', 'suite'].includes(kind) && !bisected && ['DIVERGED', 'CRASHED'].includes(verdict) && form('Bisect', () => start(`runs/${id}/bisect`)),
  h('a', { href: `api/runs/${id}/evidence.zip` }, 'Download all the evidence'));

export function runPage(id) {
  const title = region(heading);
  const head = region(summary);
  const buttons = region(actions);
  const screen = liveScreen();
  const live = h('div', { class: 'pair', hidden: true }, screen);
  const calibration = calibrationPanel(id);
  const teaching = liveTeachingPanel(id);
  // It opens when the run asks for help, and stays open: one dialog often leads to another.
  let wantsToTeach = false;
  let neededHelp = false;
  const toggle = h('button', { type: 'button', hidden: true, onclick: () => { wantsToTeach = !wantsToTeach; } });
  const outcome = h('div');
  const list = h('div');
  const attempts = [];
  let shownEnd = null;
  let shownFound;
  let shownVm;
  let lastQuestion;
  calibration.hidden = true;
  teaching.hidden = true;

  async function showFindings() {
    const run = await get(`runs/${id}`);
    const last = attempts.at(-1);
    const stopped = ['INCOMPLETE', 'CRASHED'].includes(run.verdict) && last?.outcome.result === 'Failed';
    outcome.replaceChildren(h('div', {}, stopped && [h('h2', {}, 'Where it stopped'), failure(id, last)], findings(run)));
  }

  return {
    title: `Run ${id}`,
    element: h('div', {}, title, calibration, teaching, head, h('div', { class: 'row' }, toggle, buttons), live, outcome, h('h2', {}, 'Attempts'), list),
    async refresh() {
      const [run, status] = await Promise.all([get(`runs/${id}?brief=true`), get('status')]);
      const vms = status.vms.filter((vm) => vm.run === run.id);
      head.show({ run, doing: vms.map(activity).join('; ') });
      buttons.show({ id, kind: run.kind, verdict: run.verdict, bisected: Boolean(run.culpritHooks) });
      const helped = vms.find((vm) => vm.help);
      title.show({ id, kind: run.kind, chain: run.chain, label: run.label, help: Boolean(helped) });
      wantsToTeach ||= Boolean(helped) && !neededHelp;
      neededHelp = Boolean(helped);
      shownVm = (helped ?? vms.find((vm) => vm.id === shownVm) ?? vms[0])?.id;
      const calibrating = vms.length && run.kind === 'calibrate' && await calibration.refresh(shownVm);
      // A question comes before teaching that nobody needs any more.
      if (calibrating?.question && calibrating.question.number !== lastQuestion) wantsToTeach = false;
      lastQuestion = calibrating?.question?.number;
      teaching.hidden = !vms.length || !wantsToTeach;
      calibration.hidden = !calibrating || (wantsToTeach && !calibrating.backTo);
      calibration.classList.toggle('bar-only', wantsToTeach);
      live.hidden = !vms.length || Boolean(calibrating) || wantsToTeach;
      toggle.hidden = !vms.length;
      toggle.textContent = wantsToTeach ? 'Stop teaching' : 'Teach a dialog on the live screen';
      if (!teaching.hidden) teaching.refresh(shownVm);
      if (!live.hidden) screen.watch(shownVm);
      if (run.finished && run.finished === shownEnd) return;
      for (const attempt of await get(`runs/${id}/attempts?skip=${attempts.length}`)) {
        attempts.push(attempt);
        list.append(attemptRow(id, attempt));
      }
      const found = [run.unconfirmedDivergence?.evidence, run.divergence?.evidence].join();
      if (!run.finished && found === ',') outcome.replaceChildren();
      else if (run.finished || found !== shownFound) await showFindings();
      shownFound = found;
      shownEnd = run.finished;
    },
  };
}
