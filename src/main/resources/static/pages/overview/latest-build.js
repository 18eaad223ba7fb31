// The card that says whether the latest build is green.
import { get } from '../../core/api.js';
import { count, dotted, when } from '../../core/format.js';
import { lab } from '../../core/lab.js';
import { html } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { hasSeveralDlls, verifiesOf } from '../../core/verdicts.js';
import { clipped, shown, soft } from '../../parts/basics.js';
import { buildLine, buildOfRun, chainLink, chainOfRun, runLink, standing, verdictBadge } from '../../parts/runs.js';
import { turnBar } from '../../parts/turns.js';
import { buildStanding } from './build-standing.js';

const VERIFIES_READ = 50;

const result = (run, withBuild) => html`
  <li>
    <span class="clip">${chainOfRun(run)}</span>
    <span>${verdictBadge(run)} ${runLink(run.id)}</span>
    ${turnBar(run)}${clipped(standing(run), 'second')}${shown(withBuild, () => buildLine(run.shim))}
  </li>`;

const noResult = ({ name }) => html`
  <li><span class="clip">${chainLink(name)}</span><span class="soft">not verified with this build</span></li>`;

const failedIn = (run, sameBuild) => html`
  <p class="notice">
    ${sameBuild ? 'This same build failed' : 'This DLL failed under another shim.cfg,'} in ${runLink(run.id)}.
  </p>`;

const firstSteps = html`
  <a href="#/start?kind=calibrate">Calibrate</a> the lab, then <a href="#/start?kind=record">record a chain</a>.`;

const noBuildYet = () => html`
  <article id="latest" class="verdict plain">
    <h2>Latest build</h2>
    <p class="headline">None verified yet</p>
    <p>${lab.chains.length ? html`<a href="#/start">Verify a build</a> against a chain.` : firstSteps}</p>
  </article>`;

function card(finished) {
  const [latest] = finished;
  if (!latest) return noBuildYet();
  const { tone, words, runs, untried, otherFailure, sameBuildFailed } = buildStanding(finished);
  const newer = lab.queue.filter((run) => run.id > latest.id && verifiesOf(run).length > 0).length;
  return html`
    <article id="latest" class="verdict ${tone}">
      <div class="heading"><h2>Latest build</h2>${clipped(dotted(latest.owner, when(latest.finished)), 'soft')}</div>
      <p class="headline">${words}</p>
      ${clipped(latest.label)}${buildOfRun(latest)}
      ${shown(latest.kind === 'damaged', () => html`<p>The files of ${runLink(latest.id)} are damaged.</p>`)}
      <ul class="chain-results">
        ${runs.map((run) => result(run, hasSeveralDlls(latest)))}${untried.map(noResult)}
      </ul>
      ${shown(otherFailure, () => failedIn(otherFailure, sameBuildFailed))}
      ${shown(newer, () => soft(`${count(newer, 'newer verify is', 'newer verifies are')} not finished.`))}
    </article>`;
}

export const latestBuild = () =>
  loaded({
    key: lab.version,
    load: () => get('runs', { kind: ['verify', 'suite', 'damaged'], state: 'done', limit: VERIFIES_READ }),
    view: card,
  });
