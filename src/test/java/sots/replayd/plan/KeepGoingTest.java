package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.checksum.AcceptRules;

/** The verdict table under {@code --keep-going} and {@code --accept}. */
class KeepGoingTest {
    private final Script script = new Script();

    private VerifyPlan verify(String... options) {
        return script.verify(script.chain(6, true), Script.NEW, options);
    }

    @Test
    void theEarliestDivergenceIsConfirmedAndLaterOnesArePlayedOnce() {
        VerifyPlan plan = verify("keepGoing");
        Conclusion end = script.conclude(plan, "t2 x x control:t3 y t5 DIED DIED");

        assertThat(script.played()).isEqualTo("2F 3P 3F 3F 4F 5L 6P 6F");
        assertThat(end.verdict()).isEqualTo(Verdict.DIVERGED);
        assertThat(end.divergence().turn()).isEqualTo(3);
        assertThat(script.assess(plan).aside().later())
                .extracting(Divergence::turn)
                .containsExactly(4, 6);
    }

    @Test
    void aLaterTurnThatCannotBePlayedLeavesTheVerdictAndSaysSo() {
        VerifyPlan plan = verify("keepGoing", "reload");

        assertThat(script.conclude(plan, "t2 t3 t4 x x control:t5" + " LAB".repeat(7))
                        .verdict())
                .isEqualTo(Verdict.DIVERGED);
        assertThat(script.assess(plan).notes()).contains("turn 6 could not be played, so nothing is known of it");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            MATCH,    t2 t3 t4 t5 t6
            ACCEPTED, t2 known t4 t5 t6
            DIVERGED, t2 known t4 t5 known known control:t6
            DIVERGED, t2 other other control:t3
            UNSTABLE, t2 other other control:known
            """)
    void rulesApplyToTheBuildInTheirTurnsAndNeverToTheControl(Verdict verdict, String outcomes) {
        script.rules = AcceptRules.parse("rules", "- { path: /Sim/known, turns: 2..4, why: not written yet }");

        assertThat(script.conclude(verify(), outcomes).verdict()).isEqualTo(verdict);
    }
}
