// A run's attempts: a picture for each click, and for a failure the frame, which a screen can be taught from.
import { get } from '../../core/api.js';
import { dotted } from '../../core/format.js';
import { lab } from '../../core/lab.js';
import { guard, html, repeat } from '../../core/lit.js';
import { loaded } from '../../core/loaded.js';
import { sentence } from '../../core/wording.js';
import { badge, fold, panel, shown, soft } from '../../parts/basics.js';
import { teachFromFrame } from './teach.js';

const MOST_TOUCHED = 50;
const MOST_OPEN = 20;

const fileOf = (run, attempt, name) => `api/runs/${run.id}/files/${attempt.folder}/${name}`;

const figure = (source, caption) => html`
  <figure>
    <a href=${source}><img class="screen" src=${source} alt=${caption} loading="lazy"></a>
    <figcaption>${caption}</figcaption>
  </figure>`;

/** Why an attempt failed, with what was expected beside what was seen. */
function failure(run, attempt) {
  const { reason, frame, expected } = attempt.outcome;
  const seen = fileOf(run, attempt, frame);
  const lastClick = attempt.pictures.at(-1);
  const before = expected
    ? figure(`api/screens/${expected}.png`, `Expected: ${expected}`)
    : shown(lastClick, () => figure(fileOf(run, attempt, lastClick), 'Before the last click'));
  return html`
    <p>${sentence(reason)}</p>
    ${shown(
      frame,
      () => html`
      <div class="pair">${before}${figure(seen, 'Seen')}</div>
      ${fold('Teach this screen', () => teachFromFrame(run.id, attempt, seen))}`,
    )}`;
}

function attemptRow(run, attempt, open) {
  const { outcome, job } = attempt;
  const failed = outcome.result === 'Failed';
  const touched = outcome.touched?.slice(0, MOST_TOUCHED) ?? [];
  const result = failed ? badge('failed', 'bad') : touched.length ? badge('suspect', 'warn') : badge('played', 'plain');
  const words = dotted(
    `${attempt.number}. turn ${job.turn}`,
    job.chain,
    job.purpose,
    `VM ${attempt.vm}`,
    attempt.reached,
    `${(attempt.millis / 1000).toFixed(1)} s`,
  );
  const picture = (name) => figure(fileOf(run, attempt, name), name.replace('.jpg', ''));
  const content = () => html`
    ${shown(failed, () => failure(run, attempt))}
    ${shown(touched.length, () => html`<p>Before End Turn, these were not as expected: ${touched.join(', ')}</p>`)}
    <div class="pictures">${attempt.pictures.map(picture)}</div>
    ${shown(attempt.trace, () => html`<p><a href=${fileOf(run, attempt, 'trace.jsonl')} download>Its trace</a></p>`)}`;
  return fold(html`${result} ${words} · <code>${outcome.root?.slice(0, 16) ?? outcome.step}</code>`, content, open);
}

function rows(run, attempts, openFirst = false) {
  const row = (attempt, i) => guard([attempt], () => attemptRow(run, attempt, openFirst && i === 0));
  return html`<div class="attempts">${repeat(attempts, (attempt) => attempt.number, row)}</div>`;
}

/** Attempts are only ever added, so each is asked for once. */
const withAttempts = (run, view) =>
  loaded({
    key: run.state === 'running' ? lab.tick : [run.state, run.finished],
    load: async (known = []) => [...known, ...(await get(`runs/${run.id}/attempts`, { skip: known.length }))],
    view,
  });

export function attemptList(run) {
  const list = (attempts) => {
    const title = html`<strong>Attempts (${attempts.length})</strong>`;
    return html`<article>${fold(title, () => rows(run, attempts), attempts.length <= MOST_OPEN)}</article>`;
  };
  return withAttempts(run, (attempts) => shown(attempts.length, () => list(attempts)));
}

/** An attempt has the name that its chain had then, so only those that are surely of another chain are left out. */
export function attemptsOfTurn(run, chain, turn) {
  if (run.pruned) return soft('Its attempts have been pruned.');
  const others = run.chains.map((one) => one.chain).filter((name) => name !== chain);
  return withAttempts(run, (attempts) => {
    const some = attempts.filter(({ job }) => job.turn === turn && !others.includes(job.chain));
    return some.length ? rows(run, some, true) : soft(`Turn ${turn} has no attempt.`);
  });
}

export const whereItStopped = (run) =>
  withAttempts(run, (attempts) => {
    const last = attempts.at(-1);
    return shown(last?.outcome.result === 'Failed', () => panel('Where it stopped', failure(run, last)));
  });
