package sots.replayd.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import sots.replayd.shim.Build;

/** Plays each turn from the chain's state before it. The verdict is that of the earliest turn that fails, once all before it have passed. */
public record VerifyPlan(ChainJudge judge, Build build, int firstTurn, int lastTurn, VerifyOptions options)
        implements Plan {
    @Override
    public Assessment assess(History history) {
        Assessment pass = assessStates(history);
        Assessment states = pass.with(pass.next(), hooks().notes(pass.counted()), pass.progress());
        return states.next() instanceof Conclusion end && end.verdict().passes()
                ? untested(states.counted(), isOfWholeChain())
                        .map(why -> states.with(why, List.of(), states.progress()))
                        .orElse(states)
                : states;
    }

    /** Without asking whether the new code ran. A suite asks that of all its chains together. */
    Assessment assessStates(History history) {
        return new VerifyPass(this, history).run();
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
