package sots.replayd.cli.client;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.Verdict;
import sots.replayd.store.Refusal;

/** What a command does with a run that it waits for. */
class FollowOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Download the report, and the evidence of what went wrong, into this folder.")
    private @Nullable Path out;

    @Option(
            names = "--all-evidence",
            description = "With --out, also download the saves and pictures of the good turns.")
    private boolean allEvidence;

    @Mixin
    private JsonOption json;

    private final List<Consumer<RunView>> afterwards = new ArrayList<>();

    /** Something more to do with the finished run. */
    void then(Consumer<RunView> action) {
        afterwards.add(action);
    }

    void check(Console console) {
        if (allEvidence && out == null) {
            throw new Refusal("--all-evidence needs --out DIR");
        }
        if (detaches() && (out != null || !afterwards.isEmpty())) {
            throw new Refusal("--detach does not wait for the run, so it has nothing to write to a file");
        }
        evidence().ifPresent(folder -> folder.check(console.home()));
    }

    int follow(Console console, RunView queued) {
        return follow(console, queued, new DaemonRun(new Client(console), queued.id()));
    }

    boolean detaches() {
        return false;
    }

    boolean printsJson() {
        return json.on;
    }

    int follow(Console console, RunView queued, RunSource source) {
        if (detaches()) {
            json.print(console, queued, () -> ReportText.print(console, queued));
            return 0;
        }
        if (out != null && queued.pruned()) {
            throw new Refusal(
                    "the evidence of run " + queued.id() + " has been pruned, so --out has nothing to download");
        }
        evidence().ifPresent(EvidenceFolder::removeEarlierRun);
        RunView done = new Follower(console, source, json.on ? console.err() : console.out()).untilDone(queued);
        json.print(console, done, () -> ReportText.print(console, done));
        int exit = requireNonNull(done.verdict()).exitCode();
        try {
            afterwards.forEach(action -> action.accept(done));
            evidence().ifPresent(folder -> source.copyEvidence(folder, allEvidence));
            return exit;
        } catch (UncheckedIOException | Refusal e) {
            // A file that could not be written does not undo a verdict against the build.
            console.complain(String.valueOf(e.getMessage()));
            return exit == 0 ? Verdict.INCOMPLETE.exitCode() : exit;
        }
    }

    private Optional<EvidenceFolder> evidence() {
        return Optional.ofNullable(out)
                .map(folder -> new EvidenceFolder(folder.toAbsolutePath().normalize()));
    }
}
