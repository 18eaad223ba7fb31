// The differences between two saves, as a tree of their paths.
import { html } from '../../core/lit.js';
import { fold, shown } from '../../parts/basics.js';

const MOST_OPEN = 60;
const LONGEST_INPUT = 80;

/** A name in a path may hold a slash, but only between quotes or after a backslash. */
const segments = (path) => path.match(/(?:"(?:\\.|[^"\\])*"|\\.|[^/])+/g) ?? [path];

/** Two values are coloured. Any other change, such as one of order, is in the daemon's words. */
function change({ path, a, b, line }) {
  const words = line.slice(`${path}: `.length);
  if (b === null) return html`<del>${a}</del> is missing`;
  if (a === null) return html`<ins>${b}</ins> is new`;
  const both = `${a} -> ${b}`;
  return words.startsWith(both) ? html`<del>${a}</del> → <ins>${b}</ins>${words.slice(both.length)}` : words;
}

const leafItem = (leaf) => html`
  <li>
    <strong>${leaf.segments.at(-1)}</strong>: ${change(leaf)}
    ${shown(leaf.input != null, () => html`<span class="soft">(input ${leaf.input.slice(0, LONGEST_INPUT)})</span>`)}
  </li>`;

function branch(leaves, depth, open) {
  const { here = [], deeper = [] } = Object.groupBy(leaves, (leaf) =>
    leaf.segments.length > depth + 1 ? 'deeper' : 'here',
  );
  const group = ([name, inside]) =>
    html`<li>${fold(`${name} (${inside.length})`, () => branch(inside, depth + 1, open), open)}</li>`;
  return html`<ul>${here.map(leafItem)}${[...Map.groupBy(deeper, (leaf) => leaf.segments[depth])].map(group)}</ul>`;
}

export function diffTree(differences) {
  const leaves = differences.map((leaf) => ({ ...leaf, segments: segments(leaf.path) }));
  return shown(leaves.length, () => html`<div class="tree">${branch(leaves, 0, leaves.length <= MOST_OPEN)}</div>`);
}
