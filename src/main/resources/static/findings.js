// What a run found: the diff as a tree, the hooks, and the results of a bisect or a sweep.
import { fold, h, table } from './dom.js';

const MOST_OPEN = 60;

/** A name in a path may hold a slash, but only between quotes. */
const segments = (path) => path.match(/(?:"(?:\\.|[^"\\])*"|[^/])+/g) ?? [path];

function branch(leaves, depth, open) {
  const groups = new Map();
  const items = [];
  for (const leaf of leaves) {
    const name = leaf.segments[depth];
    if (leaf.segments.length === depth + 1) items.push([h('strong', {}, name), leaf.line.slice(leaf.path.length)]);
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

export const findings = (run) => [
  run.unconfirmedDivergence && unconfirmed(run.unconfirmedDivergence),
  run.divergence && divergence(run),
  run.sweep.length > 0 && sweep(run.sweep),
  ['verify', 'record'].includes(run.kind) && hooks(run),
];
