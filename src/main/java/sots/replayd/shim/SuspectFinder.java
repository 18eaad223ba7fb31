package sots.replayd.shim;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Names the calls of new code that had the inputs of the original's call, and other results. A first reading of the
 * traces learns which fields are evidence, and a second reduces each call to a hash of its inputs and one of its results.
 */
public final class SuspectFinder {
    private static final int CALLS_AT_ONCE = 560_000;
    private static final int MOST_HOOKS = 10_000;

    private static final class Hook {
        final CallRecord.Roots roots;

        /** Its calls so far, in the trace that is being read. */
        int calls;

        Hook(CallRecord.Roots roots) {
            this.roots = roots;
        }
    }

    private interface Calls {
        void add(Hook hook, long offset, int line);
    }

    /** The hash of those of a call's values that are evidence. */
    private final class Sum implements CallRecord.Values {
        long hash;

        @Override
        public void add(CallField field, int token) {
            hash += field.isEvidence() ? field.hash(call.hash(token)) : 0;
        }
    }

    private final Predicate<String> runsNewCode;
    private final CallField.Tree fields = new CallField.Tree();
    private final Map<String, Hook> hooks = new HashMap<>();
    private final CallRecord call = new CallRecord();

    private SuspectFinder(Predicate<String> runsNewCode) {
        this.runsNewCode = runsNewCode;
    }

    /**
     * At most five suspects, one for each hook, in the order in which their calls returned.
     *
     * @param build the trace of a turn that diverges
     * @param control that of the chain's own build, through the same steps
     * @param buildAgain that of another process of the build, which gave the same state; it may hold only the turn
     */
    public static List<Suspect> find(
            TracePart build, TracePart control, @Nullable TracePart buildAgain, Predicate<String> runsNewCode) {
        return new SuspectFinder(runsNewCode).find(build, control, buildAgain, CALLS_AT_ONCE);
    }

    /** Tests lower {@code callsAtOnce}, to see a small trace treated as a large one. */
    static List<Suspect> findInShares(TracePart build, TracePart control, int callsAtOnce) {
        return new SuspectFinder(hook -> true).find(build, control, null, callsAtOnce);
    }

    private List<Suspect> find(TracePart build, TracePart control, @Nullable TracePart buildAgain, int callsAtOnce) {
        long buildCalls = survey(build, true, inTurn -> (field, token) -> {
            field.seenInBuild();
            if (buildAgain != null) {
                field.sample(false, inTurn, call.hash(token));
            }
        });
        if (buildCalls == 0) {
            return List.of();
        }
        long controlCalls = survey(control, false, inTurn -> (field, token) -> field.seenInControl());
        if (buildAgain != null) {
            survey(buildAgain, true, inTurn -> (field, token) -> field.sample(true, inTurn, call.hash(token)));
        }
        // Calls that do not fit in memory are shared out by their inputs, and the traces are read once for each share.
        long calls = Math.max(buildCalls, controlCalls);
        int shares = (int) ((calls - 1) / callsAtOnce + 1);
        int capacity = (int) Math.min(calls, callsAtOnce + callsAtOnce / 8);
        CallPairing pairing = new CallPairing();
        for (int share = 0; share < shares; share++) {
            pairing.compare(
                    table(build, true, share, shares, capacity), table(control, false, share, shares, capacity));
        }
        return new SuspectChooser(
                        build.file(),
                        control.file(),
                        pairing.mismatches(),
                        name -> Objects.requireNonNull(hooks.get(name)).roots)
                .choose();
    }

    private long survey(TracePart trace, boolean ofBuild, Function<Boolean, CallRecord.Values> learner) {
        CallRecord.Values inLoad = learner.apply(false);
        CallRecord.Values inTurn = learner.apply(true);
        return read(trace, ofBuild, (hook, offset, line) -> {
            CallRecord.Values values = offset < trace.turnStart() ? inLoad : inTurn;
            call.values(hook.roots, values, values);
        });
    }

    private CallTable table(TracePart trace, boolean ofBuild, int share, int shares, int capacity) {
        CallTable table = new CallTable(capacity);
        read(trace, ofBuild, (hook, offset, line) -> {
            Sum inputs = new Sum();
            Sum results = new Sum();
            call.values(hook.roots, inputs, results);
            // This keeps apart the calls of two hooks that have no inputs.
            inputs.hash += hook.roots.args().hash(0);
            if (Math.floorMod(inputs.hash, shares) == share) {
                table.add(inputs.hash, results.hash, offset, line, hook.calls);
            }
        });
        return table;
    }

    /** Hands over the calls that can be compared, and returns how many they were. */
    private long read(TracePart trace, boolean ofBuild, Calls calls) {
        hooks.values().forEach(hook -> hook.calls = 0);
        int[] line = {0};
        long[] count = {0};
        TraceLines.split(trace.file(), 0, TraceLines.END, (buffer, start, length, offset) -> {
            line[0]++;
            Hook hook = call.read(buffer, start, length) ? hook(call.hook()) : null;
            if (hook != null) {
                hook.calls++;
                if (!ofBuild || call.isReplaced()) {
                    count[0]++;
                    calls.add(hook, offset, line[0]);
                }
            }
        });
        return count[0];
    }

    /** Null for a hook that cannot be a suspect. */
    private @Nullable Hook hook(String name) {
        Hook hook = hooks.get(name);
        if (hook == null && hooks.size() < MOST_HOOKS && runsNewCode.test(name)) {
            hook = new Hook(new CallRecord.Roots(fields));
            hooks.put(name, hook);
        }
        return hook;
    }
}
