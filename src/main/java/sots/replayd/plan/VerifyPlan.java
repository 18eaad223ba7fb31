package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.shim.Build;

/** Plays each turn from the chain's state before it. The verdict is that of the earliest turn that fails, once all before it have passed.
 *
 * @param retried the turn that must pass before any other is played
 */
public record VerifyPlan(
        ChainJudge judge,
        Build build,
        int firstTurn,
        int lastTurn,
        VerifyOptions options,
        @Nullable RetriedTurn retried)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        Assessment pass = assessStates(history);
        Assessment states = pass.with(pass.next(), hooks().notes(pass.counted()), pass.progress());
        return states.hasPassed()
                ? untested(states.counted(), isOfWholeChain())
                        .map(why -> states.with(why, List.of(), states.progress()))
                        .orElse(states)
                : states;
    }

    /** Without asking whether the new code ran. A suite asks that of all its chains together. */
    Assessment assessStates(History history) {
        if (retried == null) {
            return new VerifyPass(this, history).run();
        }
        return retried.oncePassed(this, history)
                .map(rest -> new VerifyPass(this, rest).run())
                .orElseGet(() -> retried.assess(this, history));
    }

    /** Empty once the other turns may be played. */
    Optional<Assessment> untilRetried(History history) {
        return retried == null || retried.oncePassed(this, history).isPresent()
                ? Optional.empty()
                : Optional.of(retried.assess(this, history));
    }

    /** @param whole whether the turns are all that could call a hook */
    Optional<Conclusion> untested(List<Assessment.Counted> turns, boolean whole) {
        return hooks().untested(turns)
                .or(() -> whole ? hooks().idleThoughNamed(turns, options.allowIdle()) : Optional.empty())
                .map(why -> Conclusion.of(Verdict.INCOMPLETE, "every root matches, but " + why));
    }

    HookCheck hooks() {
        return new HookCheck(
                build.config(),
                options.requireHook(),
                !judge.isOwn(build) || requireNonNull(judge.chain().origin()).buildId() != null);
    }

    boolean isOfWholeChain() {
        return lastTurn - firstTurn + 1 == judge.chain().turnCount();
    }
}
