package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.api.Status;
import sots.replayd.api.VmStatus;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.Json;

/** Several people at one lab. */
@LabTest
class QueueTest {
    @TempDir
    Path folder;

    private static Status status(TestLab lab) {
        return Json.MAPPER.treeToValue(lab.cli("status", "--json").json(), Status.class);
    }

    private static List<Integer> listed(TestLab lab, Object... filter) {
        Cli result = lab.cli(
                Stream.concat(Stream.of("runs", "--json"), Stream.of(filter)).toArray());
        assertThat(result.exit()).as(result.err()).isZero();
        return result.json().valueStream().map(run -> run.path("id").asInt()).toList();
    }

    @Test
    void onlyItsOwnerEndsAHold() {
        try (TestLab lab = TestLab.start(folder)) {
            assertThat(lab.cli("hold", "--as", "Kim").exit()).isZero();

            assertThat(lab.cli("release").exit()).isEqualTo(3);
            assertThat(lab.cli("release", "--as", "lee").out()).contains("held  Kim");
            lab.post("/api/release");
            assertThat(status(lab).vms().getFirst().holder()).isEqualTo("Kim");
            assertThat(lab.cli("release", "--as", "kim").exit()).isZero();

            lab.cli("hold", "--as", "Kim");
            assertThat(lab.cli("release", "--as", "lee", "--force").exit()).isZero();
        }
    }

    @Test
    void aHoldEndsByItselfAlsoAfterARestartButNeverEndsALaterOne() {
        try (TestLab lab = TestLab.start(folder)) {
            assertThat(lab.cli("hold", "--for", "1").err()).contains("with its unit");
            lab.cli("hold", "--for", "1h");
            assertThat(status(lab).vms().getFirst().until())
                    .isAfter(Instant.now().plusSeconds(3000));
            lab.cli("hold", "--for", "1s");
            TestLab.await("the hold's end", () -> status(lab).vms().getFirst().holder() == null);

            lab.cli("hold", "--for", "2s");
            Instant end = status(lab).vms().getFirst().until();
            lab.stopDaemon();
            lab.serve();
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2")
                            .finished())
                    .isAfter(end);

            lab.cli("hold", "--for", "1s");
            Instant later = Instant.now().plusSeconds(2);
            lab.cli("release");
            lab.cli("hold");
            TestLab.await("the old end", () -> Instant.now().isAfter(later));
            lab.run(Verdict.INCOMPLETE, "verify", "main", "--max-wait", "0s");
        }
    }

    @Test
    void nextGoesFirstAndSupersedeCancelsOnlyOnesOwnVerifiesOfThatChain() {
        try (TestLab lab = TestLab.start(folder)) {
            int recording =
                    lab.record(Verdict.RECORDED, "other", 1, "--as", "kim").id();
            lab.cli("hold");
            int old = lab.detach("verify", "main", "--as", "kim", "--label", "Fix A & B");
            int suite = lab.detach("verify", "--all", "--as", "kim");
            int lees = lab.detach("verify", "main", "--as", "lee", "--turns", "2..2");
            assertThat(lab.cli("verify", "main", "--as", "kim", "--supersede", "--turns", "9..9")
                            .exit())
                    .isEqualTo(2);
            assertThat(status(lab).queue())
                    .extracting(RunView::expectedStart)
                    .hasSize(3)
                    .containsOnlyNulls();
            int latest = lab.detach("verify", "main", "--as", "Kim", "--supersede", "--next", "--turns", "2..2");
            assertThat(lab.awaitDone(old).reason()).isEqualTo("superseded by run " + latest);
            assertThat(lab.refusal("/api/chains/main/verify", "supersede=true")).contains("needs an owner");

            lab.stopDaemon();
            lab.serve().cli("hold", "--for", "1h");
            TestLab.await(
                    "the runs to wait",
                    () -> status(lab).queue().stream().allMatch(run -> run.expectedStart() != null));
            List<RunView> queue = status(lab).queue();
            assertThat(queue).extracting(RunView::id).containsExactly(latest, suite, lees);
            assertThat(queue.getFirst().expectedStart()).isAfter(Instant.now().plusSeconds(3000));
            assertThat(queue).extracting(RunView::expectedStart).isSorted();
            assertThat(queue.getLast().expectedStart()).isAfter(queue.getFirst().expectedStart());
            assertThat(lab.cli("status").out())
                    .contains("by lee  queued  0 of 1 turns, expected to start in about 60 min");

            lab.cli("release");
            assertThat(lab.awaitDone(lees).finished()).isAfter(lab.report(suite).finished());
            assertThat(lab.report(suite).finished()).isAfter(lab.report(latest).finished());

            assertThat(listed(lab, "--owner", "KIM", "--chain", "other")).containsExactly(suite, recording);
            assertThat(listed(lab, "--label", "a & b")).containsExactly(old);
            assertThat(listed(lab, "--verdict", "incomplete", "--verdict", "RECORDED"))
                    .containsExactly(old, recording);
            assertThat(listed(lab, "--verdict", "match", "--limit", 2)).containsExactly(latest, lees);
            assertThat(lab.cli("runs", "--limit", 2).err()).contains("there are older ones");
            assertThat(lab.cli("runs", "--verdict", "green").err()).contains("the values are", "MATCH");
            lab.run(Verdict.MATCH, "resume", old);
            assertThat(listed(lab, "--verdict", "INCOMPLETE")).isEmpty();
        }
    }

    @Test
    void aHeldVmReadsAsHeldWhileARunPlaysOnAnother() {
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults().withVms(2))) {
            lab.cli("hold", "--vm", 140);
            int run = lab.detach("verify", "main", "--reload");
            List<VmStatus.Condition> seen = new ArrayList<>();
            lab.await(run, report -> {
                seen.add(status(lab).vms().getFirst().state());
                return report.verdict() != null;
            });
            assertThat(seen).containsOnly(VmStatus.Condition.HELD);
        }
    }

    @Test
    void aHoldThroughAnotherDaemonIsNotTakenForOursByItsName() throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            lab.cli("hold");
            lab.stopDaemon();
            Files.delete(lab.home.root().resolve("id"));

            assertThat(lab.serve().cli("hold", "--for", "1h").exit()).isEqualTo(3);
            assertThat(status(lab).vms().getFirst().until()).isNull();
        }
    }
}
