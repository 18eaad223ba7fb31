package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;

@LabTest
class NotifyTest {
    @TempDir
    Path folder;

    private TestLab notifying(SimSettings settings, String script) {
        return TestLab.prepared(folder, settings)
                .configure(yaml ->
                        yaml.replace("turn: 6s", "turn: 2m") + "\nnotify:\n  command: [sh, -c, '" + script + "']\n")
                .serve();
    }

    private static List<RunView> told(Path log) {
        return Files.exists(log) ? Json.lines(AtomicFiles.readStored(log), RunView.class) : List.of();
    }

    @Test
    void theCommandGetsTheRunWhenItNeedsHelpAndWhenItEnds() {
        Path log = folder.resolve("told.jsonl");
        try (TestLab lab = notifying(SimSettings.defaults().withPopupAtTurn(3), "cat >> " + log)) {
            int run = lab.detach("verify", "main", "--as", "kim", "--label", "$(touch pwned) é");
            TestLab.await("the call for help", () -> !told(log).isEmpty());
            lab.cli("cancel", run);
            TestLab.await("the end", () -> told(log).size() > 1);

            assertThat(told(log))
                    .extracting(RunView::id, RunView::owner, RunView::label)
                    .containsOnly(tuple(run, "kim", "$(touch pwned) é"));
            assertThat(told(log)).extracting(RunView::verdict).containsExactly(null, Verdict.INCOMPLETE);
            assertThat(told(log).getFirst().reason()).contains("may need help");
        }
    }

    @Test
    void aCommandThatHangsAndThenFailsTouchesNoRun() {
        Path started = folder.resolve("started");
        Path go = folder.resolve("go");
        try (TestLab lab = notifying(
                SimSettings.defaults(),
                "echo >> " + started + "; until [ -e " + go + " ]; do sleep 0.1; done; exit 1")) {
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            TestLab.await("the command", () -> Files.exists(started));
            assertThat(lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2")
                            .notes())
                    .noneMatch(note -> note.contains("notify"));
            lab.file("go", "");
            TestLab.await("the second call", () -> started.toFile().length() == 2);
        }
    }
}
