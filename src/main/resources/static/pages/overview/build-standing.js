// How the build of the newest finished verify stands, by all that it has played on every chain.
import { buildKey } from '../../core/builds.js';
import { lab } from '../../core/lab.js';
import { caveat, failed, passed, testedNoNewCode, toneOf, verifiesOf } from '../../core/verdicts.js';

const passedInFull = (run) => passed(run) && !caveat(run);

/** The verify that speaks for one build on one chain. Only a full pass comes before an earlier failure. */
function deciding(runs) {
  const decisive = runs.find((run) => failed(run) || passedInFull(run));
  if (!decisive) return runs[0];
  return failed(decisive) || passed(runs[0]) ? decisive : runs[0];
}

/** A pass does not mend the build: it may have had weaker options. Only rules for that turn take a failure back. */
const isExcused = (failure, passes) =>
  passes.some(
    (pass) =>
      pass.chain === failure.chain &&
      buildKey(pass.shim) === buildKey(failure.shim) &&
      pass.turns.some(({ turn, accepted }) => accepted && turn === failure.divergence?.turn),
  );

function headline({ runs, untried, otherFailure, sameBuildFailed }) {
  const failure = runs.find(failed);
  if (failure) return [toneOf(failure), failure.verdict === 'UNSTABLE' ? 'Unstable' : 'Red'];
  if (!runs.length || !runs.every(passed)) return ['warn', 'No verdict'];
  if (runs.some(testedNoNewCode)) return ['warn', 'No new code tested'];
  if (!runs.every(passedInFull)) return ['warn', 'Only partly tested'];
  if (otherFailure) return ['warn', sameBuildFailed ? 'Passed, but has also failed' : 'Passes only with this shim.cfg'];
  const where = untried.length ? ` on ${lab.chains.length - untried.length} of ${lab.chains.length} chains` : '';
  const how = runs.some((run) => run.verdict === 'ACCEPTED') ? ', with accepted differences' : '';
  return ['good', `Green${where}${how}`];
}

/** `finished` has verifies, suites and damaged runs, newest first. */
export function buildStanding(finished) {
  const [latest] = finished;
  // The chains of a suite may each add to the build what the user did not give.
  const keys = new Set(verifiesOf(latest).map((run) => buildKey(run.shim)));
  const dlls = new Set(verifiesOf(latest).map((run) => run.shim?.dll));
  const ofDll = finished
    .flatMap(verifiesOf)
    .filter((run) => dlls.has(run.shim?.dll) && (!run.chainRemoved || run.id === latest.id));
  const ofBuild = ofDll.filter((run) => keys.has(buildKey(run.shim)));
  const groups = Map.groupBy(ofBuild, (run) => `${run.chain} ${run.chainRemoved} ${buildKey(run.shim)}`);
  const runs = [...groups.values()].map(deciding);
  const passes = ofDll.filter(passed);
  const failures = runs.some(failed) ? [] : ofDll.filter((run) => failed(run) && !isExcused(run, passes));
  const ownFailure = failures.find((run) => ofBuild.includes(run));
  const standing = {
    runs,
    untried: lab.chains.filter((chain) => !runs.some((run) => run.chain === chain.name && !run.chainRemoved)),
    otherFailure: ownFailure ?? failures[0],
    sameBuildFailed: Boolean(ownFailure),
  };
  const [tone, words] = headline(standing);
  return { ...standing, tone, words };
}
