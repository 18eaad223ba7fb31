// How far a verdict goes. A pass is green only if new code played every turn of its chain.

import { chainNamed } from './lab.js';

/** The colour of each verdict, and of each state of a run or a VM. */
export const TONES = {
  MATCH: 'good',
  ACCEPTED: 'good',
  IDENTICAL: 'good',
  RECORDED: 'plain',
  CALIBRATED: 'plain',
  DIVERGED: 'bad',
  CRASHED: 'bad',
  UNSTABLE: 'odd',
  INCOMPLETE: 'warn',
  REFUSED: 'warn',
  queued: 'plain',
  waiting: 'warn',
  running: 'active',
  idle: 'plain',
  busy: 'active',
  held: 'warn',
  down: 'bad',
};

export const passed = (run) => ['MATCH', 'ACCEPTED'].includes(run.verdict);

export const failed = (run) => ['DIVERGED', 'CRASHED', 'UNSTABLE'].includes(run.verdict);

/** The run itself if it is a verify, or one for each chain of a suite. */
export const verifiesOf = (run) => (run.kind === 'verify' ? [run] : run.chains);

/** A suite that was given no DLL plays each chain with its own. */
export const hasSeveralDlls = (run) => new Set(run.chains.map(({ shim }) => shim?.dll)).size > 1;

export const chainOf = (run) => (run.chainRemoved ? undefined : chainNamed(run.chain));

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** By the chains as they are now: a pass says nothing of turns that were recorded after it. */
function missedTurns(run) {
  const chains = verifiesOf(run).map(chainOf);
  if (chains.some((chain) => !chain || chain.problem)) return 'chain is gone';
  const played = sum(verifiesOf(run).map((verify) => verify.turnsDone));
  const all = sum(chains.map((chain) => chain.turnCount));
  return played < all ? `only ${played} of ${all} turns` : '';
}

export const testedNoNewCode = (run) => verifiesOf(run).some(({ shim }) => shim && !shim.newCode);

/** What a pass does not show, in a few words. It is empty for a full pass, and for any other verdict. */
export const caveat = (run) =>
  passed(run) ? [missedTurns(run), testedNoNewCode(run) && 'no new code'].filter(Boolean).join(', ') : '';

export const toneOf = (run) => (caveat(run) ? 'warn' : TONES[run.verdict ?? run.state]);
