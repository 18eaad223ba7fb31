package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import sots.replayd.attempt.Job;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;

/** Suites of two chains of one turn each, under a build that replaces the hook A. */
class SuitePlanTest {
    private final Script script = new Script();

    private List<Verdict> verdicts(Trace ofFirst, String first, Trace ofSecond) {
        Map<String, ExplainedVerifyPlan> plans = new LinkedHashMap<>();
        Build build = Script.NEW.with(ShimConfig.EMPTY.with("hook.A", "replace"));
        List.of("a", "b")
                .forEach(name -> plans.put(
                        name,
                        new ExplainedVerifyPlan(
                                script.verify(script.chain(2, true), build), (plays, good) -> List.of())));
        SuitePlan suite = new SuitePlan(plans);
        while (script.assess(suite).next() instanceof Assessment.Play play) {
            Job job = play.jobs().getFirst();
            script.play(
                    job,
                    140,
                    job.chain().equals("a") ? first : "t2",
                    job.chain().equals("a") ? ofFirst : ofSecond);
        }
        return ((Assessment.PerChain) script.assess(suite).progress())
                .chains().stream()
                        .map(chain -> ((Conclusion) chain.next()).verdict())
                        .toList();
    }

    private static Trace idle() {
        return new Trace(new Trace.Meta("b", "exe", List.of("A")), new TreeMap<>(), List.of(), List.of(), 0, 0);
    }

    @Test
    void aHookThatOneChainCallsHasRunForAll() {
        assertThat(verdicts(Script.trace(false), "t2", idle())).containsExactly(Verdict.MATCH, Verdict.MATCH);
    }

    @Test
    void aChainThatTestedNothingIsNoMatchBecauseAnotherWasLost() {
        assertThat(verdicts(null, "LAB", idle())).containsExactly(Verdict.INCOMPLETE, Verdict.INCOMPLETE);
    }
}
