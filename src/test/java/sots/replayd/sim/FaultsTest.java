package sots.replayd.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sots.replayd.store.Refusal;

class FaultsTest {
    @Test
    void allIsEveryFaultOfTheLabAndALaterRateOverridesIt() {
        assertThat(Fault.parse(List.of("all", "lost-click=0.5")))
                .containsEntry(Fault.LOST_CLICK, 0.5)
                .containsEntry(Fault.CRASH, 0.02)
                .doesNotContainKey(Fault.NOISY_TURN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost", "crash=2", "crash=", "crash=NaN", "crash=-1"})
    void aBadFaultIsRefused(String option) {
        assertThatThrownBy(() -> Fault.parse(List.of(option))).isInstanceOf(Refusal.class);
    }

    @Test
    void aTurnIsStruckTwiceAtMostUntilEveryVmHasLeftItBehind() {
        var allowance = new Allowance(2);
        assertThat(List.of(allowance.take(5), allowance.take(5))).containsOnly(true);
        for (int other = 6; other < 12; other++) {
            allowance.played(140, 5);
            allowance.played(141, other);
            assertThat(allowance.take(5)).isFalse();
        }
        for (int other = 12; other < 16; other++) {
            allowance.played(140, other);
        }
        assertThat(allowance.take(5)).isTrue();
    }
}
