// What a run found: the diff as a tree, the hooks, and the results of a bisect or a sweep.
import { badge, fold, h, table } from './dom.js';
import { chainLink } from './parts.js';

const MOST_OPEN = 60;
const MOST_FIELDS = 200;

/** A name in a path may hold a slash, but only between quotes. */
const segments = (path) => path.match(/(?:"(?:\\.|[^"\\])*"|[^/])+/g) ?? [path];

function branch(leaves, depth, open) {
  const groups = new Map();
  const items = [];
  for (const leaf of leaves) {
    const name = leaf.segments[depth];
    if (leaf.segments.length === depth + 1) items.push([h('strong', {}, name), leaf.line.slice(leaf.path.length), leaf.input != null && h('span', { class: 'soft' }, ` (input ${leaf.input.slice(0, 80)})`)]);
    else (groups.get(name) ?? groups.set(name, []).get(name)).push(leaf);
  }
  for (const [name, inside] of groups) items.push(fold(`${name} (${inside.length})`, () => branch(inside, depth + 1, open), { open }));
  return h('ul', {}, items.map((item) => h('li', {}, item)));
}

const diffTree = (leaves) => h('div', { class: 'tree' },
  branch(leaves.map((leaf) => ({ ...leaf, segments: segments(leaf.path) })), 0, leaves.length <= MOST_OPEN));

const suspect = ({ hook, call, fields }) => [
  h('h2', {}, `Suspect: ${hook}`),
  h('p', {}, `Call ${call.number}`, call.within.length > 0 && ` within ${call.within.join(' > ')}`, ': ', h('code', {}, `(${call.args.join(', ')})`)),
  table(['Field', 'Original', 'New code'], fields.map(({ path, a, b }) => [h('code', {}, path), a ?? '(absent)', b ?? '(absent)'])),
];

const culprit = ({ hooks, crashes, differences }) => [
  h('h2', {}, 'Culprit'),
  h('p', {}, h('code', {}, hooks.join(' + ') || 'no hook'), crashes ? ' crashes the game' : ` moves ${differences.length} leaf/leaves`),
];

const unconfirmed = ({ turn, differences, hookRecords }) => [
  h('h2', {}, `Unconfirmed: turn ${turn}, expected → actual`),
  h('p', {}, 'This may yet be the lab’s doing.', hookRecords.map(({ hook }) => ` ${hook} logged a fault.`)),
  diffTree(differences),
];

function divergence(run) {
  const { turn, differences, hookRecords, suspectHooks } = run.divergence;
  // A report of the first release has only the hooks.
  const culprits = run.culprits.length || !run.culpritHooks ? run.culprits : [{ hooks: run.culpritHooks, crashes: run.verdict === 'CRASHED', differences }];
  const sides = ['record', 'sweep'].includes(run.kind) ? 'first play → second play' : 'expected → actual';
  return [
    culprits.map((one) => [culprit(one), culprits.length > 1 && diffTree(one.differences)]),
    differences.length > 0 && [h('h2', {}, `Turn ${turn}: ${differences.length} leaf difference(s), ${sides}`), diffTree(differences)],
    suspectHooks.map(suspect),
    hookRecords.map((fault) => [h('h2', {}, `The record of ${fault.hook}`), h('pre', {}, fault.record)]),
    run.replay && [h('h2', {}, 'To play that turn again'), h('pre', {}, run.replay)],
  ];
}

const controlWords = (row) => row.controlWords.map(({ word, records }) => `0x${word.toString(16).padStart(4, '0')} ×${records}`).join(', ');

const sweep = (rows) => [h('h2', {}, 'Settings'), table(['Setting', 'Root', 'fpu_cw', 'Against the first'], rows.map((row, i) => [
  row.setting, h('code', {}, row.root.slice(0, 16)), controlWords(row),
  row.moved.length ? diffTree(row.moved) : i === 0 ? 'baseline' : row.relabelling ? `same modulo ${row.relabelling}` : 'same',
]))];

function hooks(run) {
  const turns = [...run.turns, ...run.divergence?.hooks ? [run.divergence] : []];
  const names = Object.keys(run.hookTotals);
  const row = (name) => {
    const called = turns.filter((turn) => Object.hasOwn(turn.hooks, name));
    const total = run.hookTotals[name];
    const counts = ({ turn, hooks: { [name]: one } }) => [turn, one.calls, one.diverged, one.errors];
    return [h('code', {}, name), run.shim.cfg[`hook.${name}`] ?? run.shim.cfg.hooks ?? 'trace', total.calls, total.diverged, total.errors,
      fold(`by turn (${called.length})`, () => table(['Turn', 'Calls', 'Diverged', 'Errors'], called.map(counts)))];
  };
  return names.length > 0 && [h('h2', {}, 'Hooks'), table(['Hook', 'Mode', 'Calls', 'Diverged', 'Errors', ''], names.map(row))];
}

const later = ({ divergences, differingFields }) => divergences.some((found) => !found.confirmed) && [
  h('h2', {}, 'Fields that differ'),
  table(['Field', 'Turns', 'First at'], differingFields.slice(0, MOST_FIELDS).map(({ field, turns, firstTurn }) => [h('code', {}, field), turns, firstTurn])),
  differingFields.length > MOST_FIELDS && h('p', { class: 'soft' }, `And ${differingFields.length - MOST_FIELDS} more.`),
  h('h2', {}, 'Later turns, each played only once'),
  divergences.filter((found) => !found.confirmed).map(({ turn, actual, differences }) =>
    fold(`Turn ${turn}: ${actual ? `${differences.length} leaf difference(s)` : 'crashed'}`, () => diffTree(differences))),
];

const accepted = ({ rules }) => [h('h2', {}, 'Accepted differences'), table(['Rule', 'Why', 'Hits', 'Most ULP'],
  rules.map(({ path, why, hits, largestUlps }) => [h('code', {}, path), why, hits || h('strong', {}, 'hit nothing'), largestUlps ?? '']))];

const ofOneChain = (run) => [
  run.unconfirmedDivergence && unconfirmed(run.unconfirmedDivergence),
  run.divergence && divergence(run),
  later(run),
  run.accepted && accepted(run.accepted),
];

const ofSuite = ({ chains }) => [
  h('h2', {}, 'Chains'),
  table(['Chain', 'Verdict', ''], chains.map((one) => [chainLink(one.chain), badge(one.verdict ?? one.state), one.verdict ? one.reason : ''])),
  chains.filter((one) => one.divergence || one.unconfirmedDivergence || one.accepted).map((one) => [h('h2', {}, `Chain ${one.chain}`), ofOneChain(one)]),
];

export const findings = (run) => [
  run.kind === 'suite' ? ofSuite(run) : ofOneChain(run),
  run.sweep.length > 0 && sweep(run.sweep),
  ['verify', 'suite', 'record'].includes(run.kind) && hooks(run),
];
