// A run's verdict, its build, and the strip of its turns.
import { buildKey, cfgLines, cfgName, dllName } from '../../core/builds.js';
import { dotted, duration, when } from '../../core/format.js';
import { component, html } from '../../core/lit.js';
import { caveat, hasSeveralDlls, toneOf } from '../../core/verdicts.js';
import { sentence } from '../../core/wording.js';
import { code, facts, fold, shown } from '../../parts/basics.js';
import { buildLine, chainOfRun, progress, runLink, standing, verdictBadge } from '../../parts/runs.js';
import { chainPlays, turnStrip } from '../../parts/turns.js';
import { attemptsOfTurn } from './attempts.js';

const MOST_CFG_LINES = 2;
const PRUNED = 'This run has been pruned: its saves, pictures and traces are gone, and only its report is left.';

function cfg(entries) {
  const lines = cfgLines(entries);
  if (lines.length <= MOST_CFG_LINES) return code(lines.join(' ') || cfgName(entries));
  return fold(`${lines.length} lines`, () => html`<pre>${lines.join('\n')}</pre>`);
}

const dll = (shim) => html`<code title=${shim.dll}>${dllName(shim)}</code>`;

function links(ids) {
  const some = [ids].flat().filter((id) => id != null);
  return some.length > 0 && some.map((id, i) => html`${i ? ', ' : ''}${runLink(id)}`);
}

const runFacts = (run) =>
  facts([
    ['Label', run.label],
    ['DLL', hasSeveralDlls(run) ? 'each chain’s own' : run.shim && dll(run.shim)],
    ['shim.cfg', run.shim && cfg(run.shim.cfg)],
    [
      'Played',
      dotted(
        progress(run),
        !run.verdict && run.turnsReplayed > 0 && `${run.turnsReplayed} replayed`,
        run.turnsRelabelled > 0 && `${run.turnsRelabelled} modulo π`,
        run.retries > 0 && `${run.retries} played again`,
      ),
    ],
    ['Owner', run.owner],
    ['Submitted', when(run.created)],
    ['Done after', run.finished && duration((new Date(run.finished) - new Date(run.created)) / 1000)],
    ['Bisect of', links(run.bisectOf)],
    ['Bisected in', links(run.bisects)],
    ['Retry of', links(run.retryOf)],
    ['Retried in', links(run.retriedBy)],
  ]);

const chainOfSuite = (play) => html`
  <p class="of-chain">
    ${chainOfRun(play)} ${verdictBadge(play)} <span class="soft">${shown(play.verdict, () => standing(play))}</span>
  </p>`;

/** A click on a turn shows its attempts below the strip. */
const strip = component((redraw) => {
  let chosen;
  const choose = (turn) => {
    chosen = turn === chosen ? null : turn;
    redraw();
  };
  return (run, play) => html`
    ${shown(play !== run, () => chainOfSuite(play))}
    ${shown(hasSeveralDlls(run) || buildKey(play.shim) !== buildKey(run.shim), () => buildLine(play.shim))}
    ${turnStrip(play, { alone: play === run, chosen, choose })}
    ${shown(chosen != null, () => attemptsOfTurn(run, play.chain, chosen))}`;
});

const progressBar = (run) =>
  html`<progress max=${run.turnsTotal || 1} value=${run.turnsDone} aria-label="Progress"></progress>`;

export const summary = (run) => html`
  <article id="summary" class="verdict ${toneOf(run)}">
    <p class="outcome">
      <strong class="headline">${dotted(run.verdict ?? run.state, caveat(run))}</strong> <span>${standing(run)}</span>
    </p>
    ${shown(run.pruned, () => html`<p class="notice">${PRUNED}</p>`)}
    ${runFacts(run)}
    ${chainPlays(run).map((play) => strip(run, play))}
    ${shown(run.state === 'running' && !chainPlays(run).length, () => progressBar(run))}
    ${run.notes.map((note) => html`<p class="note">Note: ${sentence(note)}</p>`)}
  </article>`;
