import { get, post } from './api.js';
import { badge, form, h, region, table, when } from './dom.js';
import { activity, chainLink, liveScreen, runLink, runTable } from './parts.js';

const PAGE_SIZE = 15;

function vmCard() {
  const screen = liveScreen();
  const text = region((vm) => [
    h('h3', {}, `VM ${vm.id} `, badge(vm.state)),
    vm.run != null && h('p', {}, runLink({ id: vm.run }), ` · ${activity(vm)}`),
    vm.holder && h('p', { class: 'soft' }, `Held by ${vm.holder}`, vm.since && ` since ${when(vm.since)}`),
    vm.help && h('p', { class: 'problem' }, `May need help: ${vm.help}`),
    vm.notice && h('p', { class: 'problem' }, vm.notice),
  ]);
  const card = h('section', { class: 'card' }, text, screen);
  card.show = (vm) => {
    text.show(vm);
    screen.watch(vm.id);
  };
  return card;
}

const chainTable = (chains) => table(['Chain', 'Turns', 'Build', 'Reproduced in full'], chains.map((chain) => (chain.problem
  ? [chain.name, '', '', chain.problem]
  : [chainLink(chain.name), `${chain.turnCount} (${chain.firstTurn} to ${chain.lastTurn})`, [chain.buildId, chain.modes].filter(Boolean).join(' · '), chain.reproduced ? 'yes' : 'not yet']
)), 'No chains yet.');

export function overviewPage(before) {
  const cards = h('div', { class: 'cards' });
  const queue = region((runs) => runTable(runs, 'Nothing is queued.',
    (run) => [run.reason, form(`Cancel run ${run.id}`, () => post(`runs/${run.id}/cancel`))]));
  const chains = region(chainTable);
  const history = region((runs) => [
    runTable(runs.filter((run) => run.state === 'done'), 'No finished runs yet.'),
    runs.length === PAGE_SIZE && h('p', {}, h('a', { href: `#/before/${runs.at(-1).id}` }, 'Older runs')),
  ]);
  return {
    title: 'Overview',
    element: h('div', {}, h('h1', {}, 'The lab'), cards, h('h2', {}, 'Queue'), queue, h('h2', {}, 'Chains'), chains, h('h2', {}, 'Finished runs'), history),
    async refresh() {
      const [status, chainList, runs] = await Promise.all([get('status'), get('chains'), get(`runs?limit=${PAGE_SIZE}&before=${before}`)]);
      status.vms.forEach((vm, i) => (cards.children[i] ?? cards.appendChild(vmCard())).show(vm));
      queue.show(status.queue);
      chains.show(chainList);
      history.show(runs);
    },
  };
}
