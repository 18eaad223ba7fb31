package sots.replayd.chain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Digest;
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
        Policy.Floats floats,
        Policy.Mask mask,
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
            Digest root,
            Map<String, Digest> subsystems,
            Sha save,
            @Nullable Sha preTurnSave) {
        public static Entry of(StateTree tree, Sha save, @Nullable Sha preTurnSave) {
            return new Entry(tree.turn(), tree.root(), tree.subsystems(), save, preTurnSave);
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
        return new Chain(FORMAT, policy.floats(), policy.mask(), reader, origin, turns.size() - 1, 0, turns);
    }

    public Policy policy() {
        return new Policy(floats, mask);
    }

    public Entry first() {
        return turns.get(0);
    }

    public Entry last() {
        return turns.get(turns.size() - 1);
    }

    /** A chain of loose saves may skip turns. */
    public Optional<Entry> find(int turn) {
        int index = turn - first().turn();
        return index >= 0 && index < turns.size() && turns.get(index).turn() == turn
                ? Optional.of(turns.get(index))
                : turns.stream().filter(entry -> entry.turn() == turn).findFirst();
    }

    /** Refuses a turn that is not there: the file may have been changed since a run was accepted. */
    public Entry entry(int turn) {
        return find(turn)
                .orElseThrow(() -> new Refusal("the chain has been changed, and no longer has turn " + turn
                        + "; it has turns " + first().turn() + " to " + last().turn()));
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
