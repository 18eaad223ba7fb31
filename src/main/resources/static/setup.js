import { get, post } from './api.js';
import { badge, form, h, region, table, when } from './dom.js';
import { place } from './picker.js';

const WINDOW = [1024, 768];

const checkTable = (checks) => table(['', 'VM', 'Check', 'Found'],
  checks.map((check) => [badge(check.ok ? 'ok' : 'FAIL'), check.vm, check.name, check.found]));

function referenceCard({ id, screen, regions, answer, threshold, lastMatch }) {
  const source = `api/references/${id}.png`;
  const marks = regions.map(({ x, y, width, height }) => [h('div', { class: 'box' }), [x, y, width, height]]);
  if (answer) marks.push([h('div', { class: 'spot' }), [answer.x, answer.y]]);
  const draw = (size) => marks.forEach(([mark, values]) => place(mark, values, size));
  draw(WINDOW);
  const image = h('img', {
    class: 'screen', src: source, alt: `The picture of ${screen}`, loading: 'lazy', onload: () => draw([image.naturalWidth, image.naturalHeight]),
  });
  return h('section', { class: 'card' },
    h('h3', {}, screen, answer && h('span', { class: 'soft' }, ` · click ${answer.x},${answer.y}`)),
    h('a', { class: 'marked', href: source }, image, marks.map(([mark]) => mark)),
    h('p', { class: 'soft' }, lastMatch ? `Last matched ${lastMatch}` : 'Has not matched yet', `; needs ${threshold.toFixed(2)}`),
    form(`Forget ${screen}`, async () => {
      const last = !answer && (await get('references')).filter((other) => other.screen === screen).length === 1;
      if (!last || confirm(`This is the only look of ${screen}. No run can start until it is learned again. Forget it?`)) {
        await post(`references/${id}/forget`);
      }
    }));
}

const cards = (empty) => region((references) => (references.length
  ? h('div', { class: 'cards small' }, references.map(referenceCard))
  : h('p', { class: 'soft' }, empty)));

export function setupPage() {
  const checks = h('div', { role: 'status' });
  const dialogs = cards('None. Teach one on the page of a run that it holds up.');
  const screens = cards('None. Calibrate the lab first.');
  async function check() {
    checks.replaceChildren(h('p', {}, 'Checking the lab. A VM that does not answer can take a minute.'), h('progress'));
    try {
      checks.replaceChildren(checkTable((await get('doctor')).checks));
    } catch (error) {
      checks.replaceChildren();
      throw error;
    }
  }
  return {
    title: 'Set-up',
    element: h('div', {}, h('h1', {}, 'Set-up'), form('Check the lab', check), checks,
      h('h2', {}, 'Dialogs that have been taught'), dialogs, h('h2', {}, 'Screens of the recipe'), screens),
    async refresh() {
      const references = (await get('references')).map(({ lastMatch, ...reference }) => (
        { ...reference, lastMatch: lastMatch && `${when(lastMatch.at)} with ${lastMatch.score.toFixed(2)}` }));
      dialogs.show(references.filter((reference) => reference.answer));
      screens.show(references.filter((reference) => !reference.answer));
    },
  };
}
