package sots.replayd.vm;

import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Trace;
import sots.replayd.shim.TraceReader;

/** Where the load and the turn lie in one attempt's trace. A turn that is played on and stays on the map needs no marks. */
final class TraceMarks {
    private final AttemptEvidence evidence;
    private OptionalLong loadStart = OptionalLong.of(0);
    private OptionalLong turnStart = OptionalLong.of(0);
    private OptionalLong turnEnd = OptionalLong.of(Long.MAX_VALUE);

    TraceMarks(AttemptEvidence evidence) {
        this.evidence = evidence;
    }

    void loadBegins(ShimFiles shim) {
        loadStart = shim.mark(evidence);
    }

    void turnBegins(ShimFiles shim) {
        turnStart = shim.mark(evidence);
    }

    void turnHasEnded(ShimFiles shim) {
        turnEnd = shim.mark(evidence);
    }

    /** @param whole the summary of the attempt's trace, which has been collected */
    Attempt.@Nullable Phases phases(@Nullable Trace whole) {
        if (whole == null || loadStart.isEmpty() || turnStart.isEmpty() || turnEnd.isEmpty()) {
            return null;
        }
        Path file = evidence.file(ShimFiles.TRACE);
        long start = turnStart.getAsLong();
        long end = Math.min(turnEnd.getAsLong(), file.toFile().length());
        boolean onlyTheTurn = start == 0 && turnEnd.getAsLong() == Long.MAX_VALUE;
        SortedMap<String, Long> calls = new TreeMap<>();
        (onlyTheTurn ? whole.hooks() : TraceReader.callsBetween(file, start, end))
                .forEach((hook, counts) -> calls.put(hook, counts.calls()));
        return new Attempt.Phases(
                start,
                new TreeSet<>(TraceReader.callsBetween(file, loadStart.getAsLong(), start)
                        .keySet()),
                calls);
    }
}
