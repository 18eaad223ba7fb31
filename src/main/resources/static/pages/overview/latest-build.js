// Whether the build of the newest finished verify is green, by all that it has played on every chain.
import { get } from '../../core/api.js';
import { buildKey } from '../../core/builds.js';
import { count, dotted, when } from '../../core/format.js';
import { lab } from '../../core/lab.js';
import { html } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { caveat, failed, passed, testedNoNewCode, toneOf, verifiesOf } from '../../core/verdicts.js';
import { clipped, shown, soft } from '../../parts/basics.js';
import { buildLine, chainLink, runLink, standing, verdictBadge } from '../../parts/runs.js';
import { turnBar } from '../../parts/turns.js';

const VERIFIES_READ = 50;

const passedInFull = (run) => passed(run) && !caveat(run);

/**
 * The verify that speaks for each build on each chain. A pass of some turns, or a run with no verdict, does not take
 * back an earlier failure or an earlier full pass.
 */
function deciding(verifies) {
  const groups = Map.groupBy(verifies, (run) => `${run.chain} ${buildKey(run.shim)}`);
  return [...groups.values()].map((runs) => runs.find((run) => failed(run) || passedInFull(run)) ?? runs[0]);
}

function headline(runs, untried, failedOtherwise) {
  const failure = runs.find(failed);
  if (failure) return [toneOf(failure), failure.verdict === 'UNSTABLE' ? 'Unstable' : 'Red'];
  if (!runs.every(passed)) return ['warn', 'No verdict'];
  if (runs.some(testedNoNewCode)) return ['warn', 'No new code tested'];
  if (!runs.every(passedInFull)) return ['warn', 'Only partly tested'];
  if (failedOtherwise) return ['warn', 'Passes only with this shim.cfg'];
  const where = untried.length ? ` on ${runs.length} of ${runs.length + untried.length} chains` : '';
  const how = runs.some((run) => run.verdict === 'ACCEPTED') ? ', with accepted differences' : '';
  return ['good', `Green${where}${how}`];
}

const result = (run) => html`
  <li>
    <span class="clip">${chainLink(run.chain)}</span>
    <span>${verdictBadge(run)} ${runLink(run.id)}</span>
    ${turnBar(run)}${clipped(standing(run), 'second')}
  </li>`;

const noResult = ({ name }) => html`
  <li><span class="clip">${chainLink(name)}</span><span class="soft">not verified with this build</span></li>`;

const otherFailure = (run) =>
  html`<p class="notice">This DLL failed under another shim.cfg, in ${runLink(run.id)}.</p>`;

const firstSteps = html`
  <a href="#/start?kind=calibrate">Calibrate</a> the lab, then <a href="#/start?kind=record">record a chain</a>.`;

const noBuildYet = () => html`
  <article id="latest" class="verdict plain">
    <h2>Latest build</h2>
    <p class="headline">None verified yet</p>
    <p>${lab.chains.length ? html`<a href="#/start">Verify a build</a> against a chain.` : firstSteps}</p>
  </article>`;

function card(finished) {
  const verifies = finished.flatMap(verifiesOf).filter((run) => !run.chainRemoved);
  const latest = finished.find((run) => run.id === verifies[0]?.id);
  if (!latest) return noBuildYet();
  // Each chain of a suite may add keys of its own to the one shim.cfg.
  const keys = new Set(verifiesOf(latest).map((run) => buildKey(run.shim)));
  const ofDll = deciding(verifies.filter((run) => run.shim?.dll === latest.shim?.dll));
  const runs = ofDll.filter((run) => keys.has(buildKey(run.shim)));
  const untried = lab.chains.filter((chain) => !runs.some((run) => run.chain === chain.name));
  const failedOtherwise = !runs.some(failed) && ofDll.find(failed);
  const [tone, words] = headline(runs, untried, failedOtherwise);
  const newer = lab.queue.filter((run) => run.id > latest.id && verifiesOf(run).length > 0).length;
  return html`
    <article id="latest" class="verdict ${tone}">
      <div class="heading"><h2>Latest build</h2>${clipped(dotted(latest.owner, when(latest.finished)), 'soft')}</div>
      <p class="headline">${words}</p>
      ${clipped(latest.label)}${buildLine(latest.shim)}
      <ul class="chain-results">${runs.map(result)}${untried.map(noResult)}</ul>
      ${shown(failedOtherwise, () => otherFailure(failedOtherwise))}
      ${shown(newer, () => soft(`${count(newer, 'newer verify is', 'newer verifies are')} not finished.`))}
    </article>`;
}

export const latestBuild = () =>
  loaded({
    key: lab.version,
    load: () => get('runs', { kind: ['verify', 'suite'], state: 'done', limit: VERIFIES_READ }),
    view: card,
  });
