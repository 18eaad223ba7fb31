// Picks the page by the address, and refreshes it. A page is { title, element, refresh }.
import { chainPage } from './chain.js';
import { overviewPage } from './overview.js';
import { runPage } from './run.js';
import { setupPage } from './setup.js';
import { startPage } from './start.js';

const PAGES = { runs: runPage, chains: chainPage, start: startPage, setup: setupPage };
const REFRESH_MILLIS = 700;
const main = document.querySelector('main');
const connection = document.querySelector('#connection');
let page;

async function keepFresh(shown) {
  if (shown !== page) return;
  try {
    if (!document.hidden) await shown.refresh();
    connection.textContent = '';
  } catch (error) {
    connection.textContent = error instanceof TypeError ? 'The daemon does not answer.' : error.message;
  }
  setTimeout(keepFresh, REFRESH_MILLIS, shown);
}

function open() {
  const [, name, argument = ''] = location.hash.split('/');
  page = (Object.hasOwn(PAGES, name) ? PAGES[name] : overviewPage)(argument.replace(/[^\w.-]/g, ''));
  document.title = `${page.title} – replayd`;
  main.replaceChildren(page.element);
  main.focus();
  keepFresh(page);
}

addEventListener('hashchange', open);
open();
