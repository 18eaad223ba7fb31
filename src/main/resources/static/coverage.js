// What one chain exercises: the hooks that it calls, and the fields that it changes.
import { get } from './api.js';
import { fold, h, region, table } from './dom.js';

const CALLED_IN = {
  turn: 'Called in a turn',
  load: 'Seen only while a save loads',
  neither: 'Called in no turn and no load, so at most at launch',
  unknown: 'Not seen, though the chain may call them',
};
const MODES = { trace: 'Left in trace, so their new code did not run', off: 'Left off', compare: 'Compared', replace: 'Replaced' };
const FEW = 12;

const code = (text) => h('code', {}, text);

/** An empty group is left out, since "0 uncalled" would be false of a chain whose hooks are not known. */
const group = (title, items, content) => items.length > 0
  && fold(`${title} (${items.length})`, () => content(items), { open: items.length <= FEW });

function chainHooks({ hooks, chains: [chain] }) {
  const called = (some) => table(['Hook', 'Turns', 'Calls'], some.map((hook) => [code(hook.hook), hook.turns, hook.calls]));
  const names = (some) => h('pre', {}, some.map((hook) => hook.hook).join('\n'));
  const calls = (turn) => (!turn.hooks ? 'not known'
    : Object.entries(turn.hooks).map(([hook, count]) => `${hook} ×${count}`).join(', ') || 'no hook');
  return [
    h('h2', {}, 'Coverage of hooks'),
    Object.entries(CALLED_IN).map(([calledIn, title]) =>
      group(title, hooks.filter((hook) => hook.calledIn === calledIn), calledIn === 'turn' ? called : names)),
    fold('The hooks of each turn', () => table(['Turn', 'Calls'], chain.turns.map((turn) => [turn.turn, calls(turn)]), 'It has no turns.')),
  ];
}

function runHooks(run) {
  const calls = (some) => table(['Hook', 'Calls'], some.map((hook) => [code(hook.hook), hook.calls ?? 'not known']));
  return [
    h('h2', {}, `Hooks of run ${run.id}`),
    h('p', { class: 'soft' }, `Turns counted: ${run.turnsDone}. The calls include those of launches and loads.`),
    Object.entries(MODES).map(([mode, title]) => group(title, run.hooks.filter((hook) => hook.mode === mode), calls)),
    group('Not in the chain’s DLL, so only the run says whether they are called', run.hooks.filter((hook) => hook.inChains === false), calls),
  ];
}

function fields(subsystems) {
  const total = (key) => subsystems.reduce((sum, one) => sum + one[key].length, 0);
  const paths = (title, some) => some.length > 0 && [title, h('pre', {}, some.join('\n'))];
  return [
    h('h2', {}, 'Coverage of fields'),
    h('p', {}, `${total('changing')} fields change, and ${total('constant')} never do.`),
    table(['Change', 'Never', 'Subsystem'], subsystems.map((one) => [one.changing.length, one.constant.length,
      fold(code(one.subsystem), () => [paths('These change:', one.changing), paths('These never change:', one.constant)])])),
  ];
}

function draw({ coverage, problem }) {
  if (!coverage) return [h('h2', {}, 'Coverage'), h('p', { class: problem ? 'problem' : 'soft' }, problem ?? 'Reading the chain’s saves…')];
  return [
    coverage.notes.map((note) => h('p', { class: 'problem' }, `Note: ${note}.`)),
    chainHooks(coverage), coverage.run && runHooks(coverage.run), fields(coverage.subsystems),
  ];
}

/** Its `update` returns at once, as the first answer for a long chain takes a while. */
export function coverageSection(name) {
  const body = region(draw);
  const choice = h('select', { onchange: load }, h('option', { value: '' }, 'no run'));
  let loading = false;
  let stale = false;

  // A browser opens few connections, so requests that piled up would stall the rest of the page.
  async function load() {
    stale = true;
    if (loading) return;
    loading = true;
    while (stale && element.isConnected) {
      stale = false;
      body.show(await get(`coverage?chain=${name}${choice.value && `&run=${choice.value}`}`)
        .then((coverage) => ({ coverage }), (error) => ({ problem: error.message })));
    }
    loading = false;
  }

  const element = h('section', { hidden: true }, h('label', {}, h('span', {}, 'Show coverage with the hooks of'), choice), body);
  body.show({});
  element.update = (runs) => {
    const offered = new Set([...choice.options].map((option) => option.value));
    const added = runs.filter((run) => ['verify', 'record'].includes(run.kind) && !offered.has(String(run.id)));
    choice.options[0].after(...added.map((run) => h('option', { value: run.id }, `run ${run.id}, ${run.label ?? run.kind}`)));
    element.hidden = false;
    load();
  };
  return element;
}
