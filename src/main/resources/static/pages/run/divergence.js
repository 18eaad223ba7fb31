// What went wrong at a turn: the difference, the hooks to blame, and the last build that got it right.
import { buildKey, cfgChanges } from '../../core/builds.js';
import { count, when } from '../../core/format.js';
import { html } from '../../core/lit.js';
import { code, facts, fold, panel, shown, soft, table } from '../../parts/basics.js';
import { buildLine, runLink } from '../../parts/runs.js';
import { diffTree } from './diff-tree.js';

const differenceCount = (differences) => count(differences.length, 'difference');

/** The daemon gives each as "name: value". */
function argument(text) {
  const [, name = '', value = text] = text.match(/^(.*?): (.*)$/s) ?? [];
  return [html`Argument ${code(name)}`, code(value)];
}

const side = (value) => value ?? '(absent)';

const suspect = ({ hook, call, fields }) =>
  panel(
    html`Suspect: ${code(hook)}`,
    facts([
      ['Call', `number ${call.number}`],
      ['Line of the trace', call.line],
      ['Within', call.within.length > 0 && code(call.within.join(' > '))],
      ...call.args.map(argument),
    ]),
    table(
      ['Field', 'Original', 'New code'],
      fields.map(({ path, a, b }) => [code(path), html`<del>${side(a)}</del>`, html`<ins>${side(b)}</ins>`]),
    ),
  );

const culprit = ({ hooks, crashes, differences }, withTree) =>
  panel(
    html`Culprit: ${code(hooks.join(' + ') || 'no hook')}`,
    html`<p>${crashes ? 'It crashes the game.' : `It makes ${differenceCount(differences)}.`}</p>`,
    shown(withTree, () => diffTree(differences)),
  );

/** A report of the first release has only the hooks. */
function culpritsOf({ culprits, culpritHooks, verdict, divergence }) {
  if (culprits.length || !culpritHooks) return culprits;
  return [{ hooks: culpritHooks, crashes: verdict === 'CRASHED', differences: divergence.differences }];
}

function sinceThen(earlier, shim) {
  if (buildKey(earlier) === buildKey(shim)) return 'nothing in the build';
  return [earlier.dll !== shim.dll && 'the DLL', ...cfgChanges(earlier.cfg, shim.cfg)].filter(Boolean).join(', ');
}

const lastMatch = ({ run, label, shim, finished }, now) =>
  panel(
    'This turn last matched',
    facts([
      ['In', run == null ? 'the chain’s recording' : runLink(run)],
      ['Label', label],
      ['When', finished && when(finished)],
      ['Build', shim && buildLine(shim)],
      ['Changed since', shim && now && sinceThen(shim, now)],
    ]),
  );

const hookRecord = ({ hook, record }, open) =>
  html`<article>${fold(html`The record of ${code(hook)}`, () => html`<pre>${record}</pre>`, open)}</article>`;

const rulesLink = ({ id }) => html`<p><a href="api/runs/${id}/rules.yml">Rules that would accept this run</a></p>`;

function difference(run) {
  const { turn, differences, playedOnFrom } = run.divergence;
  const [a, b] = ['record', 'sweep'].includes(run.kind) ? ['first play', 'second play'] : ['expected', 'actual'];
  return html`
    <article>
      <div class="heading">
        <h2>Turn ${turn}: ${differenceCount(differences)}</h2>
        <span><del>${a}</del> → <ins>${b}</ins></span>
      </div>
      ${diffTree(differences)}
      ${shown(playedOnFrom != null, () => soft(`It shows only when the game plays on from turn ${playedOnFrom}.`))}
      ${shown(run.kind === 'verify', () => rulesLink(run))}
    </article>`;
}

export function divergence(run) {
  const { differences, hookRecords, suspectHooks } = run.divergence;
  const culprits = culpritsOf(run);
  const replay = () =>
    html`<article>${fold('The command that plays this turn again', () => html`<pre>${run.replay}</pre>`)}</article>`;
  return html`
    <div class="columns">
      <div>
        ${shown(differences.length, () => difference(run))}
        ${hookRecords.map((record) => hookRecord(record, !differences.length))}
        ${shown(run.replay, replay)}
      </div>
      <div>
        ${culprits.map((one) => culprit(one, culprits.length > 1))}
        ${suspectHooks.map(suspect)}
        ${shown(run.lastMatched, () => lastMatch(run.lastMatched, run.shim))}
      </div>
    </div>`;
}

export const unconfirmed = ({ turn, differences, hookRecords }) =>
  panel(
    `Unconfirmed: turn ${turn}, expected → actual`,
    html`<p>This may yet be the lab’s doing.${hookRecords.map(({ hook }) => ` ${hook} logged a fault.`)}</p>`,
    diffTree(differences),
  );

export const laterTurn = ({ turn, actual, differences }) =>
  fold(`Turn ${turn}: ${actual ? differenceCount(differences) : 'crashed'}`, () => diffTree(differences));
