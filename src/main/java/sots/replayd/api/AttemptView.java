package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Build;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/** An attempt in {@code GET /api/runs/{id}/attempts}. {@link Attempt} explains the components. */
public record AttemptView(
        int number,
        JobView job,
        int vm,
        Attempt.Reached reached,
        Instant started,
        long millis,
        String folder,
        List<String> pictures,
        OutcomeView outcome,
        @Nullable Trace trace,
        @Nullable String tracecmp) {
    public record JobView(
            int turn,
            String purpose,
            Build build,
            Sha input,
            Sha preTurn,
            Job.Start start,
            boolean staysOnMap,
            @Nullable Integer vm,
            @Nullable String chain) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "result")
    public sealed interface OutcomeView {}

    @JsonTypeName("Played")
    public record PlayedView(Sha save, Sha preTurnSave, Digest root, List<String> touched) implements OutcomeView {}

    @JsonTypeName("Failed")
    public record FailedView(
            Attempt.Cause cause,
            String step,
            String reason,
            boolean unknownScreen,
            @Nullable String expected,
            @Nullable String frame)
            implements OutcomeView {}

    public static AttemptView of(Attempt attempt) {
        Job job = attempt.job();
        return new AttemptView(
                attempt.number(),
                new JobView(
                        job.turn(),
                        job.purpose().toString(),
                        job.build(),
                        job.input(),
                        job.preTurn(),
                        job.start(),
                        job.staysOnMap(),
                        job.vm(),
                        job.chain()),
                attempt.vm(),
                attempt.reached(),
                attempt.started(),
                attempt.millis(),
                attempt.folder(),
                attempt.pictures(),
                outcome(attempt),
                attempt.trace(),
                attempt.tracecmp());
    }

    private static OutcomeView outcome(Attempt attempt) {
        if (attempt.outcome() instanceof Attempt.Played played) {
            return new PlayedView(played.save(), played.preTurnSave(), played.root(), played.touched());
        }
        Attempt.Failed failed = attempt.failed();
        return new FailedView(
                failed.cause(),
                failed.step(),
                failed.reason(),
                failed.unknownScreen(),
                failed.expected(),
                failed.frame());
    }
}
