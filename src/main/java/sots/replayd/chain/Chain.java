package sots.replayd.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
 * @param shimHooks all the hooks of the chain's own DLL; empty until that is known
 * @param loadHooks the hooks that the chain's own build has called while a save loaded
 * @param seal the {@link #digestOfRoots} from when the roots were last derived from the saves
 */
public record Chain(
        int format,
        Policy.Floats floats,
        Policy.Mask mask,
        String reader,
        @JsonProperty("shim") @Nullable Origin origin,
        int turnCount,
        int reproducedThrough,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> shimHooks,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> loadHooks,
        @Nullable Sha seal,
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

    /**
     * @param preTurnSave what the game saved just before the End Turn that wrote {@code save}; a seed has none
     * @param playsOn whether the chain's own build gives this save when it plays on from the turn before; null if not known
     * @param hooks how often that build calls each hook in the turn; null if not known
     */
    public record Entry(
            int turn,
            Digest root,
            Map<String, Digest> subsystems,
            Sha save,
            @Nullable Sha preTurnSave,
            @Nullable Boolean playsOn,
            @Nullable Map<String, Long> hooks) {
        public static Entry of(StateTree tree, Sha save, @Nullable Sha preTurnSave) {
            return new Entry(tree.turn(), tree.root(), tree.subsystems(), save, preTurnSave, null, null);
        }

        /** A null leaves what is known already. */
        Entry knowing(@Nullable Boolean newPlaysOn, @Nullable Map<String, Long> newHooks) {
            return new Entry(
                    turn,
                    root,
                    subsystems,
                    save,
                    preTurnSave,
                    newPlaysOn != null ? newPlaysOn : playsOn,
                    newHooks != null ? newHooks : hooks);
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
                        policy.floats(),
                        policy.mask(),
                        reader,
                        origin,
                        turns.size() - 1,
                        0,
                        List.of(),
                        List.of(),
                        null,
                        turns)
                .sealed();
    }

    public Policy policy() {
        return new Policy(floats, mask);
    }

    /** As a program that loads and saves on its own is compared with it: under the resave mask, and with no build to fall back on. */
    public Chain forAnEngine() {
        return new Chain(
                format,
                floats,
                Policy.Mask.RESAVE,
                reader,
                null,
                turnCount,
                reproducedThrough,
                shimHooks,
                loadHooks,
                null,
                turns);
    }

    public Entry first() {
        return turns.getFirst();
    }

    public Entry last() {
        return turns.getLast();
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

    /** Whether the roots are known to be those of the saves. Any edit of the entries by hand breaks the seal. */
    boolean isSealed() {
        return digestOfRoots().equals(seal);
    }

    /** For a chain whose roots have just been derived. */
    Chain sealed() {
        return new Chain(
                format,
                floats,
                mask,
                reader,
                origin,
                turnCount,
                reproducedThrough,
                shimHooks,
                loadHooks,
                digestOfRoots(),
                turns);
    }

    private Sha digestOfRoots() {
        StringBuilder text = new StringBuilder(reader + " " + policy());
        turns.forEach(entry -> text.append(List.of(entry.turn(), entry.save(), entry.root(), entry.subsystems())));
        return Sha.of(text.toString().getBytes(UTF_8));
    }

    Chain with(String newReader, int newReproducedThrough, List<Entry> newTurns) {
        return new Chain(
                format,
                floats,
                mask,
                newReader,
                origin,
                newTurns.size() - 1,
                newReproducedThrough,
                shimHooks,
                loadHooks,
                seal,
                newTurns);
    }

    /** With other entries that are each either one of ours or newly derived. */
    Chain withTurns(List<Entry> newTurns) {
        Chain changed =
                with(reader, Math.min(reproducedThrough, newTurns.getLast().turn()), newTurns);
        return isSealed() ? changed.sealed() : changed;
    }

    Chain knowing(ChainFacts facts) {
        List<Entry> entries = turns.stream()
                .map(entry -> entry.knowing(
                        facts.playsOn().get(entry.turn()), facts.calls().get(entry.turn())))
                .toList();

        return new Chain(
                format,
                floats,
                mask,
                reader,
                origin,
                turnCount,
                reproducedThrough,
                union(shimHooks, facts.shimHooks()),
                union(loadHooks, facts.loadHooks()),
                seal,
                entries);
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
                shimHooks,
                loadHooks,
                seal,
                turns);
    }

    private static List<String> union(List<String> known, Set<String> seen) {
        return Stream.concat(known.stream(), seen.stream()).distinct().sorted().toList();
    }
}
