package sots.replayd.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;

/** Where a run stands: what has counted so far, and what comes next. */
public record Assessment(Next next, List<Counted> counted, List<String> notes) {
    /** @param relabelling the π under which alone the attempt matched, or null if it matched strictly */
    public record Counted(Attempt attempt, @Nullable String relabelling) {}

    public sealed interface Next permits Play, Conclusion {}

    /** Attempts that may be played now, in any order or at once; the most urgent first. */
    public record Play(List<Job> jobs) implements Next {
        static Play of(Job job) {
            return new Play(List.of(job));
        }
    }
}
