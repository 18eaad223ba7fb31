// What chains exercise: the hooks that they call, and the fields that they change.
import { get } from '../core/api.js';
import { chainNamed, lab } from '../core/lab.js';
import { component, guard, html, repeat } from '../core/lit.js';
import { loaded } from '../core/loaded.js';
import { sentence } from '../core/wording.js';
import { code, fold, panel, shown, soft, table } from './basics.js';

const CALLED_IN = {
  turn: 'Called in a turn',
  load: 'Seen only while a save loads',
  neither: 'Called in no turn and no load, so at most at launch',
  unknown: 'Not seen, though the chain may call them',
};
const MODES = {
  trace: 'Left in trace, so their new code did not run',
  off: 'Left off',
  compare: 'Compared',
  replace: 'Replaced',
};
const FEW = 12;

/** An empty group is left out, since "0 uncalled" would be false of a chain whose hooks are not known. */
const group = (title, hooks, content) =>
  shown(hooks.length, () => fold(`${title} (${hooks.length})`, () => content(hooks), hooks.length <= FEW));

const meter = (part, whole) => html`
  <span class="share">
    <progress max=${whole || 1} value=${part} aria-hidden="true"></progress>${part} of ${whole}
  </span>`;

function callsOf({ hooks }) {
  if (!hooks) return 'not known';
  return (
    Object.entries(hooks)
      .map(([hook, calls]) => `${hook} ×${calls}`)
      .join(', ') || 'no hook'
  );
}

function chainHooks({ hooks, chains }) {
  const turns = chains.flatMap((chain) => chain.turns).length;
  const called = (some) =>
    table(
      ['Hook', 'Turns', 'Calls'],
      some.map((hook) => [code(hook.hook), meter(hook.turns, turns), hook.calls]),
    );
  const names = (some) => html`<pre>${some.map((hook) => hook.hook).join('\n')}</pre>`;
  const byTurn = (chain) =>
    fold(`The hooks of each turn of ${chain.name}`, () =>
      table(
        ['Turn', 'Calls'],
        chain.turns.map((turn) => [turn.turn, callsOf(turn)]),
      ),
    );
  return panel(
    'Coverage of hooks',
    Object.entries(CALLED_IN).map(([calledIn, title]) =>
      group(
        title,
        hooks.filter((hook) => hook.calledIn === calledIn),
        calledIn === 'turn' ? called : names,
      ),
    ),
    chains.map(byTurn),
  );
}

function runHooks({ id, turnsDone, hooks }) {
  const calls = (some) =>
    table(
      ['Hook', 'Calls'],
      some.map((hook) => [code(hook.hook), hook.calls ?? 'not known']),
    );
  const beyond = hooks.filter((hook) => hook.inChains === false);
  return panel(
    `Hooks of run ${id}`,
    soft(`Turns counted: ${turnsDone}. The calls include those of launches and loads.`),
    Object.entries(MODES).map(([mode, title]) =>
      group(
        title,
        hooks.filter((hook) => hook.mode === mode),
        calls,
      ),
    ),
    group('Not in the chain’s DLL, so only the run says whether they are called', beyond, calls),
  );
}

function fields(subsystems) {
  const total = (key) => subsystems.flatMap((one) => one[key]).length;
  const paths = (title, some) => shown(some.length, () => html`${title}<pre>${some.join('\n')}</pre>`);
  const row = ({ subsystem, changing, constant }) => [
    fold(code(subsystem), () => [paths('These change:', changing), paths('These never change:', constant)]),
    meter(changing.length, changing.length + constant.length),
  ];
  const changes = (one) => one.changing.length > 0;
  const list = (some) => table(['Subsystem', 'Fields that change'], some.map(row));
  return panel(
    'Coverage of fields',
    soft(`${total('changing')} fields change, and ${total('constant')} never do.`),
    list(subsystems.filter(changes)),
    group(
      'Subsystems in which nothing changes',
      subsystems.filter((one) => !changes(one)),
      list,
    ),
  );
}

const draw = (found) => html`
  ${found.notes.map((note) => html`<p class="notice">Note: ${sentence(note)}</p>`)}
  <div class="columns">
    <div>${shown(found.run, () => runHooks(found.run))}${chainHooks(found)}</div>
    ${fields(found.subsystems)}
  </div>`;

/** `run` adds the hooks of that run. The first answer for a long chain takes a while. */
const coverage = (names, run) =>
  loaded({
    key: [names.map(chainNamed), run?.id, run?.finished],
    load: () => get('coverage', { chain: names, run: run?.id }),
    view: (found) => guard([found], () => draw(found)),
    waiting: 'Reading the chain’s saves…',
  });

/** With a choice of the run whose hooks are added. */
export const coverageWithARun = component((redraw) => {
  let runs = [];
  let chosen;
  const choose = (event) => {
    chosen = Number(event.target.value);
    redraw();
  };
  const option = (run) => html`<option value=${run.id}>run ${run.id}, ${run.label ?? run.kind}</option>`;
  const choice = (listed) => {
    runs = listed;
    return html`
      <label class="inline"><span>With the hooks of</span>
        <select @change=${choose}><option value="">no run</option>${repeat(runs, (run) => run.id, option)}</select>
      </label>`;
  };
  return (names) => {
    const chain = names.length === 1 ? names[0] : null;
    const load = () => get('runs', { chain, kind: ['verify', 'record'] });
    const run = runs.find(({ id }) => id === chosen);
    return html`
      <div class="heading">
        <h2>Coverage</h2>
        ${loaded({ key: [chain, lab.version], load, view: choice, waiting: '' })}
      </div>
      ${coverage(names, run)}`;
  };
});
