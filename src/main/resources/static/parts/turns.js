// What became of each turn of a run: as a bar in a list, and as a strip of numbered turns on the run's page.
import { vmsOf } from '../core/lab.js';
import { guard, html } from '../core/lit.js';
import { chainOf } from '../core/verdicts.js';

/** In a longer bar, neighbours of one state are drawn as one. */
const MOST_CELLS = 60;
const MOST_TICKS = 10;

const STATES = {
  matched: { mark: '✓', meaning: 'matched' },
  relabelled: { mark: 'π', meaning: 'matched but for the order of new fleets' },
  accepted: { mark: '≈', meaning: 'differs as the rules accept' },
  recorded: { mark: '•', meaning: 'recorded' },
  failed: { mark: '✗', meaning: 'failed' },
  unconfirmed: { mark: '?', meaning: 'differs, not confirmed' },
  playing: { mark: '▸', meaning: 'being played' },
  unplayed: { mark: '·', meaning: 'not counted' },
};

const range = (first, length) => Array.from({ length }, (_, i) => first + i);

export const turnsOfChain = (chain) => range(chain.firstTurn + 1, chain.turnCount);

/** A verify is drawn against its whole chain, so that the turns that it left out can be seen. */
function turnsOfRun(run) {
  const chain = run.kind === 'verify' && chainOf(run);
  return chain?.turnCount ? turnsOfChain(chain) : range(run.firstTurn, run.turnsTotal);
}

function countedState(run, { accepted, relabelling }) {
  if (run.kind === 'record') return 'recorded';
  return accepted ? 'accepted' : relabelling ? 'relabelled' : 'matched';
}

function turnStates(run, playing = []) {
  const unconfirmed = [...run.divergences, run.unconfirmedDivergence].filter(Boolean);
  const states = new Map([
    ...playing.map((turn) => [turn, 'playing']),
    ...run.turns.map((counted) => [counted.turn, countedState(run, counted)]),
    ...unconfirmed.map(({ turn }) => [turn, 'unconfirmed']),
    [run.divergence?.turn, 'failed'],
  ]);
  return turnsOfRun(run).map((turn) => ({ first: turn, last: turn, state: states.get(turn) ?? 'unplayed' }));
}

function stretches(turns) {
  const merged = [];
  for (const turn of turns) {
    if (merged.at(-1)?.state === turn.state) merged.at(-1).last = turn.last;
    else merged.push({ ...turn });
  }
  return merged;
}

const inWords = ({ first, last, state }) =>
  `${first === last ? `turn ${first}` : `turns ${first}..${last}`}: ${STATES[state].meaning}`;

/** The content policy allows no style attribute, so the property is set. */
const cell = (stretch) =>
  html`<span class="turn ${stretch.state}" title=${inWords(stretch)} data-mark=${STATES[stretch.state].mark}
    .style=${`flex-grow: ${stretch.last - stretch.first + 1}`}></span>`;

function drawBar(run, mostCells) {
  const turns = turnStates(run);
  const merged = stretches(turns);
  return html`<span class="turn-bar" role="img" aria-label=${merged.map(inWords).join('; ')}>
    ${(turns.length > mostCells ? merged : turns).map(cell)}
  </span>`;
}

export const turnBar = (run, mostCells = MOST_CELLS) =>
  guard([run, chainOf(run)?.turnCount], () => drawBar(run, mostCells));

/** The numbers above a column of bars. */
export function turnAxis(turns) {
  const step = [1, 2, 5, 10, 25, 50, 100, 250, 500].find((size) => turns.length / size <= MOST_TICKS) ?? 1000;
  const tick = (turn) =>
    html`<span .style=${`left: ${(100 * (turn - turns[0] + 0.5)) / turns.length}%`}>${turn}</span>`;
  return html`<span class="turn-axis" aria-hidden="true">${turns.filter((turn) => turn % step === 0).map(tick)}</span>`;
}

/** The runs in this one that play a chain's turns in order. A bisect, a sweep or a calibration has none. */
export const chainPlays = (run) => (['verify', 'record'].includes(run.kind) ? [run] : run.chains);

export const runBar = (run) => html`<span class="turn-bars">${chainPlays(run).map((play) => turnBar(play, 0))}</span>`;

const explained = (state) =>
  html`<span><span class="turn ${state}">${STATES[state].mark}</span> ${STATES[state].meaning}</span>`;

export const legend = (states = ['matched', 'relabelled', 'accepted', 'failed', 'unconfirmed', 'unplayed']) => html`
  <p class="legend">${states.map(explained)}</p>`;

/** A VM's status does not name its chain, so only a run of one chain shows the turn that is being played. */
export function turnStrip(run, { alone, chosen, choose }) {
  const turns = turnStates(run, alone ? vmsOf(run).map((vm) => vm.turn) : []);
  const button = (turn) =>
    html`<button type="button" class="turn ${turn.state}" title=${inWords(turn)} aria-label=${inWords(turn)}
      aria-pressed=${turn.first === chosen} data-mark=${STATES[turn.state].mark}
      @click=${() => choose(turn.first)}>${turn.first}</button>`;
  return html`
    <div class="turn-strip" role="group" aria-label="Turns of ${run.chain}">${turns.map(button)}</div>
    ${legend([...new Set(turns.map(({ state }) => state))])}`;
}
