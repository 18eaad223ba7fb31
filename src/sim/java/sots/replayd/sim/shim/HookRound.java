package sots.replayd.sim.shim;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Calls each hook of a launch, a load or a turn once, and logs the calls. Every third hook calls the next two. */
final class HookRound {
    private static final int GROUP = 3;

    /** What the game is doing: the hooks that it calls for that, and the bugs that the build's code runs into. */
    record Occasion(List<String> hooks, int turn, int controlWord, List<Bug> bugs) {}

    private final TraceWriter trace;
    private final SimShimConfig config;
    private final ProcessValues process;
    private final Occasion occasion;
    private WatchedState state;

    HookRound(TraceWriter trace, SimShimConfig config, ProcessValues process, Occasion occasion, WatchedState state) {
        this.trace = trace;
        this.config = config;
        this.process = process;
        this.occasion = occasion;
        this.state = state;
    }

    /** Stops at a hook that never returns, which leaves no record, and neither does its caller. */
    void run() throws IOException {
        List<String> hooks = occasion.hooks();
        for (int at = 0; at < hooks.size(); at += GROUP) {
            if (!call(hooks.get(at), hooks.subList(at + 1, Math.min(at + GROUP, hooks.size())), 0)) {
                return;
            }
        }
    }

    /** Whether the call returned. */
    private boolean call(String hook, List<String> callees, int depth) throws IOException {
        if (bugsIn(hook).anyMatch(bug -> bug.crash() || bug.hang())) {
            return false;
        }
        String mode = config.mode(hook);
        if (mode.equals("off")) {
            return callEach(callees, depth);
        }
        var record = new SimCallRecord(process, hook, mode, trace.nextCallId(), depth);
        record.entered(occasion.turn(), occasion.controlWord());
        WatchedState before = state;
        if (!callEach(callees, depth + 1)) {
            return false;
        }
        List<Bug> shown = occasion.bugs().stream()
                .filter(bug -> shownBy(bug).equals(Optional.of(hook)))
                .toList();
        state = mode.equals("replace") ? state.after(shown) : state;
        record.returned(before, state);
        if (mode.equals("compare")) {
            record.compared(
                    state, shown.stream().filter(bug -> bug.err().isEmpty()).toList());
        }
        bugsIn(hook).map(Bug::err).filter(error -> !error.isEmpty()).forEach(record::failed);
        trace.call(record.line());
        return true;
    }

    private boolean callEach(List<String> hooks, int depth) throws IOException {
        for (String hook : hooks) {
            if (!call(hook, List.of(), depth)) {
                return false;
            }
        }
        return true;
    }

    /** The last of its hooks to be entered. If any of them is compared, the bug stays on a copy, and so shows there. */
    private Optional<String> shownBy(Bug bug) {
        String mode = !bug.hooks().isEmpty() && config.allAre("replace", bug.hooks()) ? "replace" : "compare";
        return occasion.hooks().stream()
                .filter(hook -> isIn(hook, bug) && config.mode(hook).equals(mode))
                .reduce((earlier, later) -> later);
    }

    private Stream<Bug> bugsIn(String hook) {
        return occasion.bugs().stream().filter(bug -> isIn(hook, bug));
    }

    /** A bug that names no hook crashes, errs or diverges in the first one. */
    private boolean isIn(String hook, Bug bug) {
        return bug.hooks().isEmpty()
                ? occasion.hooks().indexOf(hook) == 0
                : bug.hooks().contains(hook);
    }
}
