package sots.replayd.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.attempt.Purpose;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;

class JobChoiceTest {
    private static Job job(int turn) {
        return Job.loading(
                        turn,
                        Purpose.Standard.VERIFY,
                        new Build(FakeRunner.save(0), ShimConfig.EMPTY),
                        FakeRunner.save(turn - 1),
                        FakeRunner.save(0))
                .starting(Job.Start.CONTINUE);
    }

    private static List<Job> turns(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(JobChoiceTest::job).collect(Collectors.toList());
    }

    private static Attempt took(Attempt.Reached reached, long millis) {
        Attempt.Played played =
                new Attempt.Played(FakeRunner.save(2), FakeRunner.save(1), FakeRunner.root(2), List.of());
        return new Attempt(1, job(2), 1, reached, Instant.EPOCH, millis, "", List.of(), played, null, null, null);
    }

    @ParameterizedTest
    @CsvSource({"2, 2 27", "3, 2 35 18", "4, 2 39 27 14"})
    void runnersThatStartTogetherGetEqualStretches(int runners, String starts) {
        List<Job> free = turns(2, 51);
        List<Job> taken = new ArrayList<>();
        for (int runner = 0; runner < runners; runner++) {
            taken.add(new JobChoice(free, taken, runners - runner, List.of())
                    .of(runner, null)
                    .orElseThrow());
            free.removeAll(taken);
        }
        assertThat(taken.stream().map(job -> String.valueOf(job.turn()))).containsExactly(starts.split(" ", -1));
    }

    @Test
    void aRunnerTakesOverTurnsOnlyIfItWouldPlayThemSooner() {
        List<Attempt> pace = List.of(took(Attempt.Reached.LAUNCHED, 100_000), took(Attempt.Reached.CONTINUED, 5_000));

        assertThat(new JobChoice(turns(3, 17), List.of(job(2)), 1, pace).of(1, job(51)))
                .isEmpty();
        assertThat(new JobChoice(turns(3, 42), List.of(job(2)), 1, pace).of(1, job(51)))
                .contains(job(32));
        assertThat(new JobChoice(turns(4, 5), List.of(job(2)), 1, pace).of(1, job(51)))
                .as("turns that nobody is coming to")
                .contains(job(4));
    }
}
