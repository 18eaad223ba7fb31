package sots.replayd.shim;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import sots.replayd.shim.CallPairing.DifferingCall;

/** Picks the suspects from the calls that differ: each hook's first, unless it encloses another that differs. */
final class SuspectChooser {
    private static final int MOST_SUSPECTS = 5;

    private record Chosen(String hook, long offset, DifferingCall mismatch, Callers callers) {}

    private final Path build;
    private final Path control;
    private final NavigableMap<Long, DifferingCall> mismatches;
    private final Function<String, CallRecord.Roots> roots;
    private final CallRecord call = new CallRecord();
    private final List<Chosen> chosen = new ArrayList<>();

    /** Each thread's latest mismatch. A call that encloses an earlier one, and has yet to return, encloses it too. */
    private final Map<String, Callers> latest = new HashMap<>();

    SuspectChooser(
            Path build,
            Path control,
            NavigableMap<Long, DifferingCall> mismatches,
            Function<String, CallRecord.Roots> roots) {
        this.build = build;
        this.control = control;
        this.mismatches = mismatches;
        this.roots = roots;
    }

    List<Suspect> choose() {
        if (!mismatches.isEmpty()) {
            TraceLines.split(build, mismatches.firstKey(), TraceLines.END, this::line);
        }
        return chosen.stream().map(this::describe).toList();
    }

    private void line(byte[] buffer, int start, int length, long offset) {
        if (!call.read(buffer, start, length)) {
            return;
        }
        String hook = call.hook();
        Callers.Nesting nesting = Callers.Nesting.of(call);
        chosen.forEach(suspect -> suspect.callers().offer(hook, nesting));
        Callers ofLatest = latest.get(nesting.thread());
        boolean encloses = ofLatest != null && ofLatest.offer(hook, nesting);
        DifferingCall mismatch = mismatches.get(offset);
        if (mismatch == null || encloses) {
            return;
        }
        latest.put(nesting.thread(), new Callers(nesting));
        if (chosen.size() < MOST_SUSPECTS
                && chosen.stream().noneMatch(suspect -> suspect.hook().equals(hook))) {
            chosen.add(new Chosen(hook, offset, mismatch, new Callers(nesting)));
        }
    }

    private Suspect describe(Chosen suspect) {
        DifferingCall mismatch = suspect.mismatch();
        CallText ours = text(build, suspect.offset());
        CallText original = text(control, mismatch.controlOffset());
        return new Suspect(
                suspect.hook(),
                new Suspect.Call(
                        mismatch.number(), mismatch.line(), suspect.callers().outermostFirst(), ours.args()),
                ours.changesFrom(original));
    }

    private CallText text(Path file, long at) {
        CallText text = new CallText();
        TraceLines.split(file, at, at + 1, (buffer, start, length, offset) -> {
            if (call.read(buffer, start, length)) {
                text.read(call, roots.apply(call.hook()));
            }
        });
        return text;
    }
}
