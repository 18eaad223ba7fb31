package sots.replayd.attempt;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Digest;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/**
 * What came of a {@link Job}. Whether it counts is for a plan to say.
 *
 * @param folder its evidence, within the run's folder
 * @param pictures the files in that folder, one for each click
 * @param trace null if the shim wrote none
 * @param phases null unless the trace could be read between the steps of a turn that was played
 * @param tracecmp why the lab's own tool gave no answer about the trace, if it is configured and gave none
 */
public record Attempt(
        int number,
        Job job,
        int vm,
        Reached reached,
        Instant started,
        long millis,
        String folder,
        List<String> pictures,
        Outcome outcome,
        @Nullable Trace trace,
        @Nullable Phases phases,
        @Nullable String tracecmp) {

    /**
     * What the trace has for the load, and what for the turn.
     *
     * @param turnStart the offset in the attempt's trace at which End Turn was pressed
     */
    public record Phases(long turnStart, SortedSet<String> loadHooks, SortedMap<String, Long> turnCalls) {}

    /** How the game came to the input. */
    public enum Reached {
        @JsonProperty("launched")
        LAUNCHED,
        @JsonProperty("loaded")
        LOADED,
        @JsonProperty("continued")
        CONTINUED
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "result")
    public sealed interface Outcome {}

    /** @param touched the paths at which the pre-turn save was not as expected; any makes the attempt suspect */
    public record Played(Sha save, Sha preTurnSave, Digest root, List<String> touched) implements Outcome {}

    /**
     * @param expected the screen that the step waited for, if it waited for one
     * @param frame the file of the screen as it was, if the lab could still show it
     */
    public record Failed(
            Cause cause,
            String step,
            String reason,
            boolean unknownScreen,
            @Nullable String expected,
            @Nullable String frame)
            implements Outcome {}

    public enum Cause {
        /** SSH, a file or qm failed. */
        LAB,
        /** A click was lost, doubled or misplaced, or the saves are not those of this turn. */
        INPUT,
        /** The shim did not run as configured. Playing again cannot help. */
        SHIM,
        DIED,
        HUNG;

        /** Whether the build may be to blame. */
        public boolean ofTheGame() {
            return this == DIED || this == HUNG;
        }
    }

    /** Where an attempt keeps its evidence, within the run's folder. */
    public static String folderOf(int number, Job job) {
        return String.format(Locale.ROOT, "attempts/%04d-turn-%d", number, job.turn());
    }

    public boolean playedOn() {
        return reached == Reached.CONTINUED;
    }

    /** Whether the game died or hung. */
    public boolean crashed() {
        return outcome instanceof Failed failed && failed.cause().ofTheGame();
    }

    public Played played() {
        return (Played) outcome;
    }

    public Failed failed() {
        return (Failed) outcome;
    }

    public @Nullable String buildId() {
        return trace == null || trace.meta() == null ? null : trace.meta().build();
    }

    /** How often each hook was called. */
    public Map<String, Trace.Counts> hooks() {
        return trace == null ? Map.of() : trace.hooks();
    }

    /** All the hooks that the DLL has, called or not. */
    public List<String> shimHooks() {
        return trace == null || trace.meta() == null ? List.of() : trace.meta().hooks();
    }
}
