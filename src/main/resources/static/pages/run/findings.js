// All that a run found, from its whole report.
import { modeOf } from '../../core/builds.js';
import { html } from '../../core/lit.js';
import { code, fold, panel, shown, soft, table } from '../../parts/basics.js';
import { diffTree } from './diff-tree.js';
import { divergence, laterTurn, unconfirmed } from './divergence.js';

const MOST_FIELDS = 200;

const controlWords = (row) =>
  row.controlWords.map(({ word, records }) => `0x${word.toString(16).padStart(4, '0')} ×${records}`).join(', ');

function againstFirst(row, i) {
  if (row.moved.length) return diffTree(row.moved);
  return i === 0 ? 'baseline' : row.relabelling ? `same modulo ${row.relabelling}` : 'same';
}

const sweep = (rows) =>
  panel(
    'Settings',
    table(
      ['Setting', 'Root', 'fpu_cw', 'Against the first'],
      rows.map((row, i) => [row.setting, code(row.root.slice(0, 16)), controlWords(row), againstFirst(row, i)]),
    ),
  );

function hooks(run) {
  const turns = [...run.turns, ...(run.divergence?.hooks ? [run.divergence] : [])];
  const row = ([name, total]) => {
    const called = turns.filter((turn) => Object.hasOwn(turn.hooks, name));
    const counts = ({ turn, hooks: { [name]: one } }) => [turn, one.calls, one.diverged, one.errors];
    const byTurn = fold(`${called.length}`, () => table(['Turn', 'Calls', 'Diverged', 'Errors'], called.map(counts)));
    return [code(name), modeOf(run.shim.cfg, name), total.calls, total.diverged, total.errors, byTurn];
  };
  const totals = Object.entries(run.hookTotals);
  return shown(totals.length, () =>
    panel('Hooks', table(['Hook', 'Mode', 'Calls', 'Diverged', 'Errors', 'Turns'], totals.map(row))),
  );
}

function later({ divergences, differingFields }) {
  const once = divergences.filter((found) => !found.confirmed);
  const fields = differingFields
    .slice(0, MOST_FIELDS)
    .map(({ field, turns, firstTurn }) => [code(field), turns, firstTurn]);
  const more = differingFields.length - fields.length;
  return shown(
    once.length,
    () => html`
    <div class="columns">
      ${panel('Later turns, each played only once', once.map(laterTurn))}
      ${panel(
        'Fields that differ',
        table(['Field', 'Turns', 'First at'], fields),
        shown(more, () => soft(`And ${more} more.`)),
      )}
    </div>`,
  );
}

const accepted = ({ rules }) =>
  panel(
    'Accepted differences',
    table(
      ['Rule', 'Why', 'Hits', 'Most ULP'],
      rules.map(({ path, why, hits, largestUlps }) => [
        code(path),
        why,
        hits || html`<strong>hit nothing</strong>`,
        largestUlps,
      ]),
    ),
  );

function likeness({ chain, sameThrough, partsAt, subsystems, differences }) {
  if (partsAt == null) return panel(`Against ${chain}`, html`<p>The two are the same through turn ${sameThrough}.</p>`);
  return panel(
    `Against ${chain}: the two part at turn ${partsAt}`,
    html`<p>They differ in ${subsystems.join(', ')}: <del>${chain}</del> → <ins>this chain</ins></p>`,
    diffTree(differences),
  );
}

const ofOneChain = (run) => [
  shown(run.unconfirmedDivergence, () => unconfirmed(run.unconfirmedDivergence)),
  shown(run.divergence, () => divergence(run)),
  later(run),
  shown(run.accepted, () => accepted(run.accepted)),
];

const ofSuite = ({ chains }) =>
  chains.map((one) =>
    shown(
      one.divergence || one.unconfirmedDivergence || one.accepted,
      () => html`<h2>Chain ${one.chain}</h2>${ofOneChain(one)}`,
    ),
  );

export const findings = (run) => [
  run.kind === 'suite' ? ofSuite(run) : ofOneChain(run),
  shown(run.like, () => likeness(run.like)),
  shown(run.sweep.length, () => sweep(run.sweep)),
  shown(['verify', 'suite', 'record'].includes(run.kind), () => hooks(run)),
];
