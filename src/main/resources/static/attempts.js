// A run's attempts: a picture for each click, and for a failure the frame, which a screen can be taught from.
import { badge, fold, h } from './dom.js';
import { teachFromFrame } from './teach.js';

const figure = (src, caption) => h('figure', {},
  h('a', { href: src }, h('img', { class: 'screen', src, alt: caption, loading: 'lazy' })), h('figcaption', {}, caption));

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
    frame && fold('Teach this screen', () => teachFromFrame(run, attempt, seen)),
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
