import { get, post } from './api.js';
import { badge, form, h, region, table } from './dom.js';

export function setupPage() {
  const checks = region((list) => table(['', 'VM', 'Check', 'Found'], list.map((check) => [badge(check.ok ? 'ok' : 'FAIL'), check.vm, check.name, check.found])));
  const dialogs = region((answers) => table(['Dialog', 'Answer', ''], Object.entries(answers).map(([name, click]) => [
    h('a', { href: `api/screens/${name}.png` }, name), `click ${click.x},${click.y}`, form(`Forget ${name}`, () => post(`dialogs/${name}/forget`)),
  ]), 'None. Teach one from the frame of an attempt that it stopped.'));
  return {
    title: 'Set-up',
    element: h('div', {}, h('h1', {}, 'Set-up'), form('Check the lab', async () => checks.show((await get('doctor')).checks)), checks,
      h('h2', {}, 'Dialogs that have been taught'), dialogs),
    refresh: async () => dialogs.show(await get('dialogs')),
  };
}
