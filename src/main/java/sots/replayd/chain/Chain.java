package sots.replayd.chain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * The content of {@code chain.json}.
 *
 * @param reader the fingerprint of the save reader that derived the roots
 * @param origin null for a chain that was made from loose saves
 * @param turnCount how many End Turns the chain holds: one fewer than its entries
 * @param reproducedThrough the last turn that a verify has matched, starting from the seed; 0 if none has
 */
public record Chain(
        int format,
        String floats,
        String mask,
        String reader,
        @JsonProperty("shim") @Nullable Origin origin,
        int turnCount,
        int reproducedThrough,
        List<Entry> turns) {
    public static final int FORMAT = 1;

    /**
     * What a chain was played with.
     *
     * @param recipe a line for each step of the click path and for each dialog that had an answer
     */
    public record Origin(
            Sha dll,
            @Nullable String buildId,
            ShimConfig cfg,
            @JsonProperty("exe_sha256") Sha exe,
            List<String> recipe) {
        public Build build() {
            return new Build(dll, cfg);
        }
    }

    /** @param preTurnSave what the game saved just before the End Turn that wrote {@code save}; a seed has none */
    public record Entry(
            int turn,
            String root,
            Map<String, String> subsystems,
            Sha save,
            @Nullable Sha preTurnSave) {
        public static Entry of(StateTree tree, Sha save, @Nullable Sha preTurnSave) {
            Map<String, String> subsystems = new LinkedHashMap<>();
            tree.subsystems().forEach((path, digest) -> subsystems.put(path, digest.toString()));
            return new Entry(tree.turn(), tree.root().toString(), subsystems, save, preTurnSave);
        }

        /** The subsystems whose digests differ, or that only one side has. */
        public List<String> subsystemsUnlike(Entry other) {
            return Stream.concat(subsystems.keySet().stream(), other.subsystems.keySet().stream())
                    .distinct()
                    .filter(path -> !Objects.equals(subsystems.get(path), other.subsystems.get(path)))
                    .toList();
        }
    }

    public Chain {
        turns = List.copyOf(turns);
    }

    public static Chain of(Policy policy, String reader, @Nullable Origin origin, List<Entry> turns) {
        return new Chain(
                FORMAT,
                policy.floats().toString(),
                policy.mask().toString(),
                reader,
                origin,
                turns.size() - 1,
                0,
                turns);
    }

    public Policy policy() {
        try {
            return new Policy(
                    Policy.Floats.valueOf(floats.toUpperCase(Locale.ROOT)),
                    Policy.Mask.valueOf(mask.toUpperCase(Locale.ROOT)));
        } catch (IllegalArgumentException e) {
            throw new Refusal("the chain has an unknown policy: floats=" + floats + " mask=" + mask, e);
        }
    }

    public Entry first() {
        return turns.get(0);
    }

    public Entry last() {
        return turns.get(turns.size() - 1);
    }

    /** Refuses a turn that is not in its place: the file may have been changed since a run was accepted. */
    public Entry entry(int turn) {
        int index = turn - first().turn();
        if (index < 0 || index >= turns.size() || turns.get(index).turn() != turn) {
            throw new Refusal("the chain has been changed, and no longer has turn " + turn + "; it has turns "
                    + first().turn() + " to " + last().turn());
        }
        return turns.get(index);
    }

    public boolean reproduced() {
        return reproducedThrough >= last().turn();
    }

    Chain with(String newReader, int newReproducedThrough, List<Entry> newTurns) {
        return new Chain(format, floats, mask, newReader, origin, newTurns.size() - 1, newReproducedThrough, newTurns);
    }

    /** A dialog may be taught half way through a recording. */
    Chain playedAlsoWith(List<String> recipe) {
        Origin old = requireNonNull(origin);
        List<String> all =
                Stream.concat(old.recipe().stream(), recipe.stream()).distinct().toList();
        return new Chain(
                format,
                floats,
                mask,
                reader,
                new Origin(old.dll(), old.buildId(), old.cfg(), old.exe(), all),
                turnCount,
                reproducedThrough,
                turns);
    }
}
