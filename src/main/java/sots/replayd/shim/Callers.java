package sots.replayd.shim;

import static sots.replayd.shim.JsonTokens.quoted;

import java.util.ArrayList;
import java.util.List;

/**
 * The calls that enclose one call. A record is written when its call returns, so they come later in the trace, on the
 * same thread, each with a lower depth and a lower id than the one before.
 */
final class Callers {
    private static final int MOST_KEPT = 16;
    private static final byte[] DEPTH = quoted("depth");
    private static final byte[] ID = quoted("call_id");

    /** The shim's documents do not say what this key is called. */
    private static final List<byte[]> THREAD = List.of(quoted("thread"), quoted("tid"), quoted("thread_id"));

    /** Where a call stands among the others. A number that the record lacks is -1. */
    record Nesting(String thread, long depth, long id) {
        static Nesting of(CallRecord call) {
            String thread = "";
            for (int i = 0; i < THREAD.size() && thread.isEmpty(); i++) {
                thread = call.header(THREAD.get(i));
            }
            return new Nesting(thread, number(call.header(DEPTH)), number(call.header(ID)));
        }

        private static long number(String text) {
            try {
                return text.isEmpty() ? -1 : Long.parseLong(text);
            } catch (NumberFormatException e) {
                return -1;
            }
        }

        boolean encloses(Nesting earlier) {
            return thread.equals(earlier.thread)
                    && (depth >= 0 || id >= 0)
                    && (depth < 0 || depth < earlier.depth)
                    && (id < 0 || id < earlier.id);
        }
    }

    private final List<String> hooks = new ArrayList<>();
    private Nesting outermost;

    Callers(Nesting call) {
        outermost = call;
    }

    /** Takes each later record in turn, and says whether it is one of the callers. */
    boolean offer(String hook, Nesting later) {
        if (!later.encloses(outermost)) {
            return false;
        }
        outermost = later;
        if (hooks.size() < MOST_KEPT) {
            hooks.add(0, hook);
        }
        return true;
    }

    List<String> outermostFirst() {
        return List.copyOf(hooks);
    }
}
