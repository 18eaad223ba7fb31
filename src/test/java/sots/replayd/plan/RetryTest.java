package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.attempt.Job;

class RetryTest {
    private final Script script = new Script();

    private VerifyPlan retry(int turn, Integer playedOnFrom, String... options) {
        VerifyPlan plan = script.verify(script.chain(5, true), Script.NEW, options);
        return new VerifyPlan(plan.judge(), plan.build(), 2, 5, plan.options(), new RetriedTurn(turn, playedOnFrom));
    }

    @Test
    void noOtherTurnIsOfferedUntilTheFailingOneHasMatched() {
        VerifyPlan plan = retry(4, null);
        assertThat(script.wanted(plan)).extracting(Job::turn).containsExactly(4);

        assertThat(script.conclude(plan, "t4 t2 t3 t4 t5").reason()).startsWith("4 of 4 turns");
        assertThat(script.played()).isEqualTo("4F 2L 3P 4P 5P");
    }

    @Test
    void aFixThatHoldsOnlyWhenTheTurnIsLoadedIsCaught() {
        Conclusion end = script.conclude(retry(3, null), "t3 t2 x t3 t2 x control:t2 control:t3");

        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.divergence().playedOnFrom()).isOne();
    }

    @Test
    void aTurnThatStillFailsEndsTheRunEvenIfItWasToKeepGoing() {
        VerifyPlan plan = retry(4, null, "keepGoing");

        assertThat(script.conclude(plan, "x x control:t4").verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(script.assess(plan).notes()).anyMatch(note -> note.contains("the turns before 4 were not played"));
    }

    @Test
    void aFixThatBreaksAnEarlierTurnIsCaught() {
        Conclusion end = script.conclude(retry(4, null), "t4 x x control:t2");

        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.divergence().turn()).isEqualTo(2);
    }

    @Test
    void aFaultOfPlayingOnIsRetriedByPlayingOnFromTheSameSave() {
        VerifyPlan plan = retry(4, 2);
        assertThat(script.wanted(plan)).extracting(Job::turn).containsExactly(3);

        assertThat(script.conclude(plan, "t3 t4 t2 t5").verdict()).isEqualTo(Verdict.MATCH);
        assertThat(script.played()).isEqualTo("3F 4P 2L 5L");
    }

    @Test
    void suchAFaultThatIsStillThereIsDiverged() {
        Conclusion end = script.conclude(retry(4, 2), "t3 x t4 t3 x control:t3 control:t4");

        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.divergence().playedOnFrom()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t3 INPUT", "t3 LAB", "t3 DIED t4"})
    void aMishapDoesNotLetTheTurnPassByBeingLoaded(String outcomes) {
        VerifyPlan plan = retry(4, 2);
        script.play(plan, outcomes);

        assertThat(script.wanted(plan)).extracting(Job::turn).containsExactly(3);
        script.play(plan, "t3");
        assertThat(script.wanted(plan))
                .singleElement()
                .extracting(Job::turn, Job::start)
                .containsExactly(4, Job.Start.CONTINUE);
    }
}
