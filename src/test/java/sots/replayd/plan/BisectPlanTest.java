package sots.replayd.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import sots.replayd.attempt.Job;
import sots.replayd.shim.Mode;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Suspect;

/** Bisects among 64 hooks, in a game that fails whenever all the hooks of one of its bugs are replaced. */
class BisectPlanTest {
    private static final List<String> HOOKS =
            IntStream.range(10, 74).mapToObj(i -> "H" + i).toList();

    private Conclusion.Bisected bisect(List<List<String>> bugs, String... suspects) {
        Script script = new Script();
        List<Suspect> named = Stream.of(suspects)
                .map(hook -> new Suspect(hook, new Suspect.Call(1, 1, List.of(), List.of()), List.of()))
                .toList();
        BisectPlan plan = new BisectPlan(
                script.judge(script.chain(2, true)),
                Script.NEW.with(ShimConfig.EMPTY.with("hooks", "replace")),
                new BisectTarget(2, null, HOOKS, HOOKS, named),
                good -> List.of(),
                1);
        while (script.assess(plan).next() instanceof Assessment.Play play) {
            Job job = play.jobs().getFirst();
            String state = bugs.stream()
                    .filter(bug ->
                            bug.stream().allMatch(hook -> job.build().config().mode(hook) == Mode.REPLACE))
                    .map(bug -> "moved by " + bug)
                    .reduce(String::concat)
                    .orElse("t2");
            script.play(job, 140, state, Script.trace(false));
        }
        Conclusion.Bisected found = ((Conclusion) script.assess(plan).next()).bisected();
        assertThat(found.probes()).isEqualTo(script.attempts.size());
        return found;
    }

    @Test
    void oneCulpritTakesThreeProbesAsASuspectAndElevenAtMostOtherwise() {
        for (String hook : List.of("H10", "H11", "H27", "H40", "H41", "H42", "H58", "H72", "H73")) {
            List<List<String>> bug = List.of(List.of(hook));
            String innocent = hook.equals("H40") ? "H41" : "H40";

            assertThat(bisect(bug, hook, innocent).probes()).isEqualTo(3);
            assertThat(List.of(bisect(bug), bisect(bug, innocent))).allSatisfy(found -> {
                assertThat(found.hooks()).containsExactly(hook);
                assertThat(found.probes()).isLessThanOrEqualTo(11);
            });
        }
    }

    @Test
    void independentBugsAreAllFoundEachWithItsOwnLeaves() {
        Conclusion.Bisected found = bisect(List.of(List.of("H20"), List.of("H33", "H60"), List.of("H51")), "H51");

        assertThat(found.culprits())
                .extracting(culprit -> culprit.differences().getFirst().b())
                .containsExactly("moved by [H51]", "moved by [H20]", "moved by [H33, H60]");
        assertThat(found.hooks()).containsExactly("H51", "H20", "H33", "H60");
    }
}
