// Pieces that several pages show.
import { badge, h, table, timeLeft, when } from './dom.js';

export const runLink = (run) => h('a', { href: `#/runs/${run.id}` }, `run ${run.id}`);

export const chainLink = (name) => name && h('a', { href: `#/chains/${name}` }, name);

export function progress({ kind, probes, firstTurn, turnsDone, turnsTotal }) {
  if (kind === 'verify') return `${turnsDone} matched of turns ${firstTurn}..${firstTurn + turnsTotal - 1}`;
  return kind !== 'bisect' ? `${turnsDone} of ${turnsTotal} turns` : `${probes} probes`;
}

export function runTable(runs, empty, last = (run) => run.reason) {
  return table(['Run', 'Started', 'Kind', 'Chain', 'Label', 'Result', 'Played', ''], runs.map((run) => [
    runLink(run), when(run.created), run.kind, chainLink(run.chain), run.label ?? run.shim?.buildId,
    badge(run.verdict ?? run.state), progress(run), last(run),
  ]), empty);
}

export const activity = (vm) => [vm.turn != null && `turn ${vm.turn}`, vm.step, vm.estimateSeconds != null && timeLeft(vm.estimateSeconds)]
  .filter(Boolean).join(' · ');

/** An image of a VM's screen. It asks for the next picture only once the last has come. */
export function liveScreen() {
  const image = h('img', { class: 'screen', alt: 'No picture of the screen yet', draggable: 'false' });
  image.addEventListener('load', () => { image.alt = 'The screen now'; });
  image.watch = (vm) => {
    if (image.complete) image.src = `api/vms/${vm}/screen.jpg?at=${Date.now()}`;
  };
  return image;
}
