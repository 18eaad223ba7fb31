// A run's attempts: a picture for each click, and for a failure the frame, which a screen can be taught from.
import { post } from './api.js';
import { badge, field, fold, form, h } from './dom.js';
import { picker } from './picker.js';

const figure = (src, caption) => h('figure', {},
  h('a', { href: src }, h('img', { class: 'screen', src, alt: caption, loading: 'lazy' })), h('figcaption', {}, caption));

function teachForm(run, attempt, frame) {
  const done = h('p', { role: 'status' });
  const teach = async (data) => {
    await post(`runs/${run}/attempts/${attempt.number}/teach`, data);
    done.textContent = `Learned ${data.get('name')}. Resume the run to go on.`;
  };
  const expected = attempt.outcome.expected;
  return [
    h('p', {}, 'Drag over lettering that only this dialog has, then click the button that answers it.',
      expected && ` If this is just another look of ${expected}, use that name and leave the click empty.`),
    form('Teach', teach, picker(h('img', { class: 'screen', src: frame, alt: 'The frame', draggable: 'false' }), { click: ['clickX', 'clickY'], withRegion: true }),
      field('Name', { name: 'name', required: true, value: `dialog-${run}-${attempt.number}` })),
    done,
  ];
}

/** Why an attempt failed, with what was expected beside what was seen. */
export function failure(run, attempt) {
  const { reason, frame, expected } = attempt.outcome;
  const seen = `api/runs/${run}/files/${attempt.folder}/${frame}`;
  const lastClick = attempt.pictures.at(-1);
  return [
    h('p', {}, reason),
    frame && h('div', { class: 'pair' },
      expected ? figure(`api/screens/${expected}.png`, `Expected: ${expected}`)
        : lastClick && figure(`api/runs/${run}/files/${attempt.folder}/${lastClick}`, 'Before the last click'),
      figure(seen, 'Seen')),
    frame && fold('Teach this screen', () => teachForm(run, attempt, seen)),
  ];
}

export function attemptRow(run, attempt) {
  const { outcome, job } = attempt;
  const file = (name) => `api/runs/${run}/files/${attempt.folder}/${name}`;
  const result = outcome.result === 'Failed' ? 'failed' : outcome.touched.length ? 'suspect' : 'played';
  return fold([
    badge(result), ` ${attempt.number}. turn ${job.turn} · ${job.purpose} · VM ${attempt.vm} · ${attempt.reached} · ${(attempt.millis / 1000).toFixed(1)} s · `,
    outcome.root ? h('code', {}, outcome.root.slice(0, 16)) : outcome.step,
  ], () => [
    result === 'failed' && failure(run, attempt),
    result === 'suspect' && h('p', {}, `Before End Turn, these were not as expected: ${outcome.touched.slice(0, 50).join(', ')}`),
    h('div', { class: 'strip' }, attempt.pictures.map((name) => figure(file(name), name.replace('.jpg', '')))),
    attempt.trace && h('p', {}, h('a', { href: file('trace.jsonl'), download: true }, 'Its trace')),
  ], { class: 'attempt' });
}
