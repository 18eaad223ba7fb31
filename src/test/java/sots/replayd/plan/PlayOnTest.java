package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFacts;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;

/** The verdict table where turns are played on. {@link Script#played} explains the second column. */
class PlayOnTest {
    private static final Build REPLACING = Script.NEW.with(ShimConfig.EMPTY.with("hooks", "replace"));

    private final Script script = new Script();

    private Conclusion conclude(Build build, String outcomes, String... options) {
        return script.conclude(script.verify(script.chain(5, true), build, options), outcomes);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            MATCH,      2F 3P 4P 5P,                        t2 t3 t4 t5
            MATCH,      2F 3P 4L 5P,                        t2 t3~1 t4 t5
            MATCH,      2F 3P 3F 4P 5P,                     t2 INPUT t3 t4 t5
            MATCH,      2F 3P 3F 4P 4F 5L,                  t2 INPUT t3 x/Sav t4 t5
            MATCH,      2F 3P 3F 4P 4F 5P,                  t2 LAB t3 LAB t4 t5
            MATCH,      2F 3P 3F 2F 3P 4L 5P,               t2 DIED t3 t2 t3 t4 t5
            MATCH,      2F 3P 3F 2F 3P 2F 3P 4F 5L,         t2 x t3 t2 x control:t2 control:x t4 t5
            DIVERGED,   2F 3P 3F 3F,                        t2 x x control:t3
            DIVERGED,   2F 3P 3F 3F 3F,                     t2 y x x control:t3
            DIVERGED,   2F 3P 3F,                           t2 t3#err t3#err
            DIVERGED,   2F 2F,                              t2#err t2#err
            DIVERGED,   2F 3P 3F 2F 3P,                     t2 t3#err t3 t2 t3#err
            DIVERGED,   2F 3P 3F 2F 3P 2F 3P,               t2 x t3 t2 y control:t2 control:t3
            DIVERGED,   2F 3P 4P 4F 2F 3P 2F 3P 4P 2F 3P 4P, t2 t3 x t4 t2 INPUT t2 t3 x control:t2 control:t3 control:t4
            CRASHED,    2F 3P 3F 3F 3F,                     t2 DIED DIED control:t3 DIED
            CRASHED,    2F 3P 3F 2F 3P 2F 3P 2F 3P,         t2 DIED t3 t2 DIED control:t2 control:t3 t2 HUNG
            MATCH,      2F 3P 3F 2F 3P 2F 3P 2F 3P 4L 5P,   t2 DIED t3 t2 DIED control:t2 control:t3 t2 t3 t4 t5
            UNSTABLE,   2F 3P 3F 2F 3P,                     t2 x t3 t2 t3
            UNSTABLE,   2F 3P 4P 4F 2F 3P,                  t2 t3 DIED t4 t2 x
            UNSTABLE,   2F 3P 3F,                           t2 t3! t3
            UNSTABLE,   2F 3P 3F 3F,                        t2 x y z
            UNSTABLE,   2F 3P 3F 3F,                        t2 x x control:x
            UNSTABLE,   2F 2F,                              t2#err t2
            INCOMPLETE, 2F 3P 3F 2F 2F 2F 2F 2F 2F 2F,      t2 x t3 LAB LAB LAB LAB LAB LAB LAB
            """)
    void aNewBuildGetsTheVerdictOfItsAttempts(Verdict verdict, String played, String outcomes) {
        assertThat(conclude(Script.NEW, outcomes).verdict()).isEqualTo(verdict);
        assertThat(script.played()).isEqualTo(played);
    }

    @Test
    void crashesThatKeepAStretchFromEndingAreNoMatch() {
        assertThat(conclude(Script.NEW, "t2 t3 DIED t4" + " t2 DIED".repeat(7)).verdict())
                .isEqualTo(Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({
        "MATCH, control:x control:t2 control:x t4 t5",
        "UNSTABLE, control:x control:t2 control:t3",
        "DIVERGED, control:t3! control:t2 control:t3"
    })
    void whereTheChainIsKnownToPlayOnOneOddControlClearsNoBuild(Verdict verdict, String controls) {
        Chain chain = script.chain(5, true);
        List<Chain.Entry> known = chain.turns().stream()
                .map(entry -> new Chain.Entry(entry.turn(), entry.root(), Map.of(), entry.save(), null, true, null))
                .toList();
        VerifyPlan plan = script.verify(Chain.of(chain.policy(), chain.reader(), chain.origin(), known), Script.NEW);

        assertThat(script.conclude(plan, "t2 x t3 t2 x control:t2 " + controls).verdict())
                .isEqualTo(verdict);
    }

    @Test
    void crashesDoNotTeachAChainThatItCannotPlayOn() {
        VerifyPlan plan = script.verify(script.chain(5, true), Script.OWN);
        script.conclude(plan, "t2 t3 DIED t4 t2 t3 DIED t5");

        assertThat(script.assess(plan).learned().playsOn()).isEqualTo(Map.of(3, true));
    }

    @Test
    void theVerdictSaysHowManyTurnsWereLoaded() {
        assertThat(conclude(Script.NEW, "t2 INPUT t3 t4 t5").reason()).endsWith("2 loaded, 2 played on");
    }

    @Test
    void aFaultOfPlayingOnNamesTheSaveThatWasLoaded() {
        Conclusion end = conclude(Script.NEW, "t2 INPUT t3 x t4 t3 x control:t3 control:t4");

        assertThat(end.reason()).contains("turn 4: ", "when played on from turn 2");
        assertThat(end.divergence().playedOnFrom()).isEqualTo(2);
    }

    @Test
    void aControlOnAnotherVmDoesNotConvictABuildOfHoldingState() {
        assertThat(conclude(Script.NEW, "t2 x t3 t2 x control:t2@141 control:t3@141 t2@141 t3@141")
                        .verdict())
                .isEqualTo(Verdict.UNSTABLE);
    }

    @Test
    void theFirstDifferenceShowsAtOnceAndGoesIfItWasTheGames() {
        VerifyPlan plan = script.verify(script.chain(5, true), Script.NEW);
        script.play(plan, "t2 x");
        assertThat(((Assessment.Confirming) script.assess(plan).progress())
                        .divergence()
                        .turn())
                .isEqualTo(3);

        script.play(plan, "t3 t2 x control:t2 control:x");
        assertThat(script.assess(plan).progress()).isInstanceOf(Assessment.PlayingTurns.class);
    }

    @Test
    void onlyTheChainsOwnBuildTeachesTheChain() {
        VerifyPlan plan = script.verify(script.chain(5, true), Script.OWN);
        assertThat(script.conclude(plan, "t2 t3 x t4 t2 t3 x t5").verdict()).isEqualTo(Verdict.MATCH);
        assertThat(script.assess(plan).learned().playsOn()).isEqualTo(Map.of(3, true, 4, false, 5, false));
        assertThat(script.assess(plan).learned().calls()).containsOnlyKeys(2, 3, 4, 5);

        Script other = new Script();
        VerifyPlan ofAnother = other.verify(other.chain(3, true), Script.NEW);
        other.conclude(ofAnother, "t2 t3");
        assertThat(other.assess(ofAnother).learned()).isEqualTo(ChainFacts.NONE);
    }

    @ParameterizedTest
    @CsvSource({
        "Loader, '', 2F 3L 4L 5L",
        "Loader, continuous, 2F 3P 4P 5P",
        "A, '', 2F 3P 4P 5P",
        "A, reload, 2F 3L 4L 5L"
    })
    void aReplacedHookThatRunsOnlyInLoadsHasEveryTurnLoaded(String hook, String option, String played) {
        script.loadHooks = Set.of(hook);
        assertThat(conclude(REPLACING, "t2 t3 t4 t5", option).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(script.played()).isEqualTo(played);
    }

    @Test
    void suchAHookInALaterLoadHasTheEarlierTurnsLoadedToo() {
        VerifyPlan plan = script.verify(script.chain(5, true), REPLACING);
        script.play(plan, "t2 t3 INPUT");
        script.loadHooks = Set.of("Loader");

        assertThat(script.conclude(plan, "t4 t3 t5").reason()).endsWith("4 loaded, 0 played on");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            RECORDED, a b c,    2F 2F 3L 4L 2F 3P 4P,             a a b c a b c
            RECORDED, a b c,    2F 2F 2F 3L 3F 4L 2F 3P 3F 4P,    a INPUT a~1 x/Sav b c a INPUT b c
            RECORDED, a b c,    2F 2F 3L 4L 2F 3P 3F 4P,          a a b c a x b c
            RECORDED, a b c,    2F 2F 3L 4L 2F 3F 4P,             a a b c a~1 b c
            RECORDED, a b c,    2F 2F 3L 4L 2F 3P 3F 4F 4F,       a a x y a b b c c
            RECORDED, a b c,    2F 2F 3L 4L 2F 3P 3F 3F 4F 4F,    a a x y a z b b c c
            UNSTABLE, '',       2F 2F,                            a b
            UNSTABLE, a b c,    2F 2F 3L 4L 2F 3P 3F 3F,          a a b c a x y z
            UNSTABLE, a b c,    2F 2F 3L 3F 4L 2F 3P 3F,          a a LAB b c a x x
            """)
    void aRecordingKeepsOnlyWhatFreshProcessesGive(Verdict verdict, String kept, String played, String outcomes) {
        RecordPlan plan = new RecordPlan(Script.OWN, script.save("seed"), 1, 3, script.comparer);

        assertThat(script.conclude(plan, outcomes).verdict()).isEqualTo(verdict);
        assertThat(script.played()).isEqualTo(played);
        assertThat(script.assess(plan).counted().stream()
                        .map(turn -> script.names.get(turn.attempt().played().save()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(kept);
    }
}
