// One chain: a grid of the builds that were verified against its turns.
import { get } from './api.js';
import { coverageSection } from './coverage.js';
import { badge, h, region } from './dom.js';
import { runLink } from './parts.js';

function cell(run, counted, turn) {
  const [tone, mark, meaning] = run.divergence?.turn === turn ? [run.verdict, '✗', run.verdict]
    : run.divergences.some((found) => found.turn === turn) ? ['DIVERGED', '✗', 'failed, played only once']
    : !counted ? ['', '·', 'not counted']
    : counted.accepted ? ['relabelled', '≈', 'differs as the rules accept']
    : counted.relabelling ? ['relabelled', 'π', `matched modulo ${counted.relabelling}`]
    : ['MATCH', '✓', 'matched'];
  return h('td', { class: `turn ${tone}`, title: `turn ${turn}: ${meaning}`, 'aria-label': meaning }, mark);
}

function grid({ chain, runs }) {
  const turns = Array.from({ length: chain.turnCount }, (_, i) => chain.firstTurn + 1 + i);
  const row = (run) => {
    const counted = new Map(run.turns.map((turn) => [turn.turn, turn]));
    return h('tr', {},
      h('td', {}, runLink(run), ` ${run.label ?? run.shim?.buildId ?? run.shim?.dll.slice(0, 12) ?? ''}`),
      h('td', {}, badge(run.verdict ?? run.state), ['MATCH', 'ACCEPTED'].includes(run.verdict) && h('div', { class: 'soft' }, run.reason)),
      turns.map((turn) => cell(run, counted.get(turn), turn)));
  };
  return [
    h('p', {}, `${chain.turnCount} turns, from turn ${chain.firstTurn}, recorded with ${chain.buildId ?? 'a build that has no id'}${chain.modes ? ` (${chain.modes})` : ''}. `,
      chain.reproduced ? 'It has been reproduced in full. ' : 'It has not yet been reproduced in full. ',
      h('a', { href: `#/start/${chain.name}` }, 'Verify a build')),
    !runs.length ? h('p', { class: 'soft' }, 'No build has been verified against it yet.')
      : h('div', { class: 'scroll', tabindex: 0, role: 'region', 'aria-label': 'Builds against turns' }, h('table', { class: 'grid' },
        h('thead', {}, h('tr', {}, h('th', {}, 'Build'), h('th', {}, 'Verdict'), turns.map((turn) => h('th', { class: 'turn', scope: 'col' }, turn)))),
        h('tbody', {}, runs.map(row)))),
    h('p', { class: 'soft' }, '✓ matched, π matched but for the order of new fleets, ≈ differs as the rules accept, ✗ failed, · not counted'),
  ];
}

export function chainPage(name) {
  const body = region(grid);
  const coverage = coverageSection(name);
  let lastQueue;
  return {
    title: name,
    element: h('div', {}, h('h1', {}, `Chain ${name}`), body, coverage),
    async refresh() {
      // Finding a chain's runs may read every report, so it is done only when something has happened.
      const queue = JSON.stringify(await get('runs?limit=5')) + JSON.stringify((await get('status')).queue);
      if (queue === lastQueue) return;
      const [chains, runs] = await Promise.all([get('chains'), get(`runs?chain=${name}&limit=50`)]);
      const chain = chains.find((one) => one.name === name);
      if (!chain) throw new Error(`There is no chain named ${name} yet.`);
      body.show({ chain, runs: runs.flatMap((run) => [run, ...run.chains]).filter((run) => run.kind === 'verify' && run.chain === name) });
      coverage.update(runs);
      lastQueue = queue;
    },
  };
}
