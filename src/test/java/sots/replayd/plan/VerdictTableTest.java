package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.chain.Chain;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;

class VerdictTableTest {
    private final Script script = new Script();

    private VerifyPlan verify(Chain chain, Build build) {
        return script.verify(chain, build, "reload");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            MATCH,      t2
            MATCH,      t2~1
            MATCH,      LAB INPUT t2
            MATCH,      x/Sav x/Sav t2
            MATCH,      DIED DIED control:t2 t2
            MATCH,      DIED@141 DIED@141 control:t2 DIED t2
            DIVERGED,   x x control:t2
            DIVERGED,   x x control:t2@141 x control:t2
            DIVERGED,   x x~1 control:t2~2
            DIVERGED,   x INPUT x control:LAB control:y/Sav control:t2
            DIVERGED,   DIED DIED control:t2 x x
            DIVERGED,   t2#err t2#err
            UNSTABLE,   t2#err t2
            UNSTABLE,   x y
            UNSTABLE,   x t2
            UNSTABLE,   x x control:x
            UNSTABLE,   t2! t2!
            UNSTABLE,   DIED DIED control:x
            CRASHED,    DIED HUNG control:t2 DIED
            CRASHED,    DIED LAB DIED control:t2 INPUT HUNG
            CRASHED,    DIED@141 DIED@141 control:t2 DIED DIED control:t2 DIED
            INCOMPLETE, SHIM
            INCOMPLETE, LAB LAB LAB LAB LAB LAB LAB
            INCOMPLETE, a/Sav b/Sav c/Sav d/Sav e/Sav f/Sav g/Sav
            INCOMPLETE, DIED DIED control:DIED control:DIED control:DIED control:DIED control:DIED control:DIED control:DIED
            """)
    void aNewBuildGetsTheVerdictOfItsAttempts(Verdict verdict, String outcomes) {
        assertThat(script.conclude(verify(script.chain(2, true), Script.NEW), outcomes)
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"UNSTABLE, x x", "INCOMPLETE, DIED DIED DIED DIED DIED DIED DIED"})
    void theChainsOwnBuildIsNeverAtFault(Verdict verdict, String outcomes) {
        assertThat(script.conclude(verify(script.chain(2, true), Script.OWN), outcomes)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void aChainOfLooseSavesSaysThatNoControlWasRun() {
        Conclusion end = script.conclude(verify(script.chain(2, false), Script.NEW), "x x");
        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.reason()).contains("no control was run");
    }

    @Test
    void threeFreshSuspectsThatAgreeCountAndExcuseThatPathFromThenOn() {
        VerifyPlan plan = verify(script.chain(4, true), Script.NEW);
        assertThat(script.conclude(plan, "t2/Seen t2/Seen t2/Seen t3/Seen x/Sav t4")
                        .verdict())
                .isEqualTo(Verdict.MATCH);
        assertThat(script.assess(plan).notes()).singleElement().asString().endsWith("loading a save changes /Seen");
    }

    @Test
    void aSuspectFromAUsedProcessIsNoWitness() {
        assertThat(script.conclude(verify(script.chain(3, true), Script.NEW), "t2 t3/Seen t3/Seen t3/Seen t3/Seen")
                        .verdict())
                .isEqualTo(Verdict.MATCH);
    }

    @Test
    void aDivergenceIsDeclaredOnlyOnceEveryEarlierTurnHasMatched() {
        VerifyPlan plan = verify(script.chain(4, true), Script.NEW);
        script.play(script.wanted(plan).get(1), 141, "x", Script.trace(false));
        script.play(script.wanted(plan).get(1), 141, "x", Script.trace(false));
        assertThat(script.wanted(plan).get(1))
                .extracting(Job::purpose, Job::vm)
                .containsExactly(Purpose.Standard.CONTROL, 141);
        script.play(script.wanted(plan).get(1), 141, "t3", Script.trace(false));
        assertThat(script.wanted(plan)).extracting(Job::turn).containsExactly(2);

        assertThat(script.conclude(plan, "y y control:t2").divergence().turn()).isEqualTo(2);
    }

    @Test
    void aControlOnAnotherVmDoesNotConvictTheBuild() {
        VerifyPlan plan = verify(script.chain(2, true), Script.NEW);
        script.play(script.wanted(plan).getFirst(), 141, "x", Script.trace(false));
        script.play(script.wanted(plan).getFirst(), 141, "x", Script.trace(false));
        assertThat(script.conclude(plan, "control:t2 t2").verdict()).isEqualTo(Verdict.UNSTABLE);
    }

    @Test
    void aControlFromBeforeAResumeVouchesForNothingAfterIt() {
        VerifyPlan plan = verify(script.chain(2, true), Script.NEW);
        script.play(plan, "DIED DIED control:t2");
        script.resumedAfter = script.attempts.size();
        assertThat(script.conclude(plan, "DIED DIED" + " control:DIED".repeat(7))
                        .verdict())
                .isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aBisectTakesNoCrashForAProbesUntilAControlHasPassedBetween() {
        List<String> hooks = List.of("A");
        BisectPlan plan = new BisectPlan(
                script.judge(script.chain(2, true)),
                Script.NEW.with(ShimConfig.EMPTY.with("hooks", "replace")),
                new BisectTarget(2, null, hooks, hooks, List.of()),
                good -> List.of(),
                1);
        Conclusion end = script.conclude(plan, "DIED DIED control:DIED control:t2 t2 x t2");
        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.reason()).contains("it fails with A replaced");
    }

    @ParameterizedTest
    @CsvSource({"IDENTICAL, a a~1", "DIVERGED, a b a b", "UNSTABLE, a a! a a!", "UNSTABLE, a b a c"})
    void aSweepBlamesASettingOnlyForWhatTheOrderOfFleetsCannotExplain(Verdict verdict, String outcomes) {
        List<Map<String, String>> settings = List.of(Map.of("k", "1"), Map.of("k", "2"));
        assertThat(script.conclude(new SweepPlan(Script.NEW, script.save("t1"), 1, settings, script.comparer), outcomes)
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({"MATCH, Listed", "INCOMPLETE, AsmStub"})
    void onlyAHookThatTheShimListsCountsAsNewCodeThatRan(Verdict verdict, String called) {
        VerifyPlan plan = verify(script.chain(2, true), Script.NEW.with(ShimConfig.EMPTY.with("hooks", "replace")));
        Trace trace = new Trace(
                new Trace.Meta("b", "exe", List.of("Listed")),
                new TreeMap<>(Map.of(called, new Trace.Counts(1, 0, 0))),
                List.of(),
                List.of(),
                0,
                0);
        script.play(script.wanted(plan).getFirst(), 140, "t2", trace);
        assertThat(((Conclusion) script.assess(plan).next()).verdict()).isEqualTo(verdict);
    }
}
