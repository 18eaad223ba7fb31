// What every page knows of the lab. Only the status is asked for each second; the counters say when to ask for more.
import { get } from './api.js';

const POLL_MILLIS = 1000;
const SLOW_POLL_MILLIS = 10_000;
const PATIENCE_MILLIS = 15_000;

export const lab = {
  vms: [],
  queue: [],
  chains: [],
  /** Why the rest is out of date, if it is. */
  problem: null,
  answeredAt: null,
  /** Counts the polls. */
  tick: 0,
  /** Counts the times that a run came, began or ended, or the user did something, or ten seconds passed. */
  slowTick: 0,
  /** Changes only if a list of runs may have. */
  version: '',
};

let draw;
let timer;
let polling = Promise.resolve();
let lastQueue;
let slowPollAt = 0;

const ask = (path, query) => get(path, query, PATIENCE_MILLIS);

async function poll() {
  const status = await ask('status');
  const queue = status.queue.map((run) => `${run.id} ${run.state}`).join();
  if (queue !== lastQueue || Date.now() - slowPollAt >= SLOW_POLL_MILLIS) {
    const [chains, [newest]] = await Promise.all([ask('chains'), ask('runs', { limit: 1 })]);
    const version = JSON.stringify([queue, chains, newest?.id, newest?.finished]);
    Object.assign(lab, { chains, version, slowTick: lab.slowTick + 1 });
    lastQueue = queue;
    slowPollAt = Date.now();
  }
  Object.assign(lab, {
    vms: status.vms,
    queue: status.queue,
    problem: null,
    answeredAt: new Date(),
    tick: lab.tick + 1,
  });
}

async function pollAndDraw() {
  await poll().catch((error) => {
    lab.problem = error.message;
    lastQueue = null;
  });
  clearTimeout(timer);
  timer = setTimeout(pollNext, document.hidden ? SLOW_POLL_MILLIS : POLL_MILLIS);
  draw();
}

/** One poll at a time, so that an old answer never replaces a newer one. */
function pollNext() {
  clearTimeout(timer);
  polling = polling.then(pollAndDraw).catch(reportError);
  return polling;
}

/** Asks for everything now, as after a change. */
export function refresh() {
  polling = polling.then(() => {
    lastQueue = null;
  });
  return pollNext();
}

export function watchLab(onAnswer) {
  draw = onAnswer;
  document.addEventListener('visibilitychange', () => document.hidden || pollNext());
  pollNext();
}

export const chainNamed = (name) => lab.chains.find((chain) => chain.name === name);

/** The run as the latest poll saw it, if it is not done. */
export const queued = (id) => lab.queue.find((run) => run.id === id);

export const vmsOf = (run) => lab.vms.filter((vm) => vm.run === run.id);
