// Picks the page by the address, and draws it again whenever the daemon has answered.
import { ignoreDoubleClicks } from './core/clicks.js';
import { lab, watchLab } from './core/lab.js';
import { html, keyed, render } from './core/lit.js';
import { chainPage } from './pages/chain/page.js';
import { chainsPage } from './pages/chains.js';
import { overviewPage } from './pages/overview/page.js';
import { runPage } from './pages/run/page.js';
import { runsPage } from './pages/runs.js';
import { setupPage } from './pages/setup.js';
import { startPage } from './pages/start.js';
import { frame } from './parts/frame.js';

const nothingHere = () => html`<h1>There is no such page</h1><p><a href="#/">Go to the overview</a></p>`;

function route(hash) {
  const address = URL.parse(hash.slice(1), location.origin) ?? new URL(location.origin);
  const [, section, name] = address.pathname.split('/');
  const query = address.searchParams;
  const page = (title, view) => ({ section, title, view });
  switch (section) {
    case '':
      return page('Overview', overviewPage);
    case 'runs':
      if (!name) return page('Runs', () => runsPage(query));
      return /^\d{1,9}$/.test(name) ? page(`Run ${name}`, () => runPage(Number(name))) : page('Not found', nothingHere);
    case 'chains':
      return name ? page(name, () => chainPage(name)) : page('Chains', chainsPage);
    case 'start':
      return page('Start a run', () => startPage(query.get('kind'), name));
    case 'setup':
      return page('Set-up', setupPage);
    default:
      return page('Not found', nothingHere);
  }
}

let page = route(location.hash);

function draw() {
  const alarm = lab.problem ? 'No connection – ' : lab.vms.some((vm) => vm.help) ? 'Needs help – ' : '';
  document.title = `${alarm}${page.title} – replayd`;
  // The template makes sure that a new page gets new components: `keyed` alone would keep the outermost.
  const content = lab.tick > 0 ? keyed(page, html`${page.view()}`) : '';
  render(frame(page.section, content), document.body);
}

addEventListener('hashchange', () => {
  page = route(location.hash);
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  draw();
  document.querySelector('main').focus({ preventScroll: true });
  scrollTo(0, 0);
});
ignoreDoubleClicks();
draw();
watchLab(draw);
