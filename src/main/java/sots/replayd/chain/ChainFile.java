package sots.replayd.chain;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Blobs;
import sots.replayd.store.Damaged;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;
import tools.jackson.databind.JsonNode;

/** One chain on disk: {@code NAME.json}, and beside it {@code NAME.files/} with its saves and its DLL. */
public final class ChainFile {
    /** Each change reads the file and writes it whole. */
    private static final Object WRITING = new Object();

    private final Path file;
    private final Blobs files;
    private final SaveReader reader;

    public ChainFile(Path file, SaveReader reader) {
        this.file = file;
        this.reader = reader;
        files = new Blobs(file.resolveSibling(file.getFileName().toString().replaceFirst("\\.json$", "") + ".files"));
    }

    public boolean exists() {
        return Files.exists(file);
    }

    public Blobs files() {
        return files;
    }

    public Chain read() {
        JsonNode json = Json.tree(file);
        if (!json.has("format")) {
            throw new Damaged(file + ": not a replayd chain. If state_checksum.py recorded it, its roots are not ours:"
                    + " rebuild it from its saves with `replayd checksum --record-chain NEW.json SAVE...`");
        }
        Chain chain = Json.bind(file, json, Chain.FORMAT, Chain.class);
        checkCount(file, chain);
        return chain;
    }

    static void checkCount(Path file, Chain chain) {
        if (chain.turns().isEmpty() || chain.turnCount() != chain.turns().size() - 1) {
            throw new Damaged(file + ": damaged: a turn is missing; it should have " + (chain.turnCount() + 1)
                    + " entries and has " + chain.turns().size());
        }
    }

    static void checkNoGap(Path file, Chain chain) {
        for (int i = 1; i < chain.turns().size(); i++) {
            if (chain.turns().get(i).turn() != chain.first().turn() + i) {
                throw new Damaged(file + ": turn " + (chain.first().turn() + i) + " is missing");
            }
        }
    }

    /**
     * Reads the chain for playing: every turn is there, and every file is whole and has the root that is recorded. The
     * roots are derived again only if the chain has no seal, or the reader has changed.
     */
    public Chain readChecked() {
        Chain chain = read();
        checkNoGap(file, chain);
        if (chain.origin() != null) {
            files.get(chain.origin().dll());
        }
        if (chain.isSealed() && !readerChanged(chain)) {
            chain.turns().parallelStream()
                    .flatMap(entry -> Stream.of(entry.save(), entry.preTurnSave()))
                    .filter(Objects::nonNull)
                    .forEach(files::get);
            return chain;
        }
        List<Chain.Entry> derived = derive(chain);
        for (int i = 0; i < derived.size() && !readerChanged(chain); i++) {
            if (!derived.get(i).equals(chain.turns().get(i))) {
                throw new Damaged(file + ": damaged: the entry of turn "
                        + chain.turns().get(i).turn() + " is not that of its save");
            }
        }
        return chain.with(reader.fingerprint(), chain.reproducedThrough(), derived)
                .sealed();
    }

    public boolean readerChanged(Chain chain) {
        return !chain.reader().equals(reader.fingerprint());
    }

    /** The chain as the present reader would have recorded it. */
    public Chain rehashed(Chain chain) {
        return readerChanged(chain)
                ? chain.with(reader.fingerprint(), chain.reproducedThrough(), derive(chain))
                        .sealed()
                : chain;
    }

    public void write(Chain chain) {
        Json.write(file, chain);
    }

    /** Adds the turn that led from {@code input} to {@code save}, and begins the chain if there is none. Idempotent. */
    public void append(Chain.Origin origin, Blobs source, Sha input, Sha preTurnSave, Sha save) {
        synchronized (WRITING) {
            Chain chain = exists()
                    ? rehashed(read())
                    : Chain.of(
                            Policy.STRICT,
                            reader.fingerprint(),
                            origin,
                            List.of(entry(source, Policy.STRICT, input, null)));
            if (chain.origin() == null || !chain.origin().build().equals(origin.build())) {
                throw new Refusal(file + ": was begun by another build than this run's");
            }
            if (chain.turns().stream().anyMatch(entry -> entry.save().equals(save))) {
                return;
            }
            if (!chain.last().save().equals(input)) {
                throw new Refusal(file + ": no longer ends with the save that this turn was played from");
            }
            List<Chain.Entry> turns = new ArrayList<>(chain.turns());
            turns.add(entry(source, chain.policy(), save, preTurnSave));
            // Files first: chain.json never names one that is not there.
            Stream.of(origin.dll(), input, preTurnSave, save)
                    .filter(sha -> !files.has(sha))
                    .forEach(sha -> files.put(source.get(sha)));
            write(chain.withTurns(turns).playedAlsoWith(origin.recipe()));
        }
    }

    /** Stores what {@link #readChecked} has derived, unless the file has changed since it was {@code stored}. */
    public void keepChecked(Chain stored, Chain checked) {
        synchronized (WRITING) {
            if (!stored.equals(checked) && read().equals(stored)) {
                write(checked);
            }
        }
    }

    public void learn(ChainFacts facts) {
        synchronized (WRITING) {
            Chain chain = read();
            Chain knowing = chain.knowing(facts);
            if (!knowing.equals(chain)) {
                write(knowing);
            }
        }
    }

    /** Takes the last turns back, which a recording has added and then found to be wrong. Idempotent. */
    public void withdraw(Set<Sha> saves) {
        synchronized (WRITING) {
            Chain chain = read();
            List<Chain.Entry> kept = chain.turns().stream()
                    .takeWhile(entry -> !saves.contains(entry.save()))
                    .toList();
            if (!chain.turns().stream().skip(kept.size()).map(Chain.Entry::save).allMatch(saves::contains)) {
                throw new Refusal(
                        file + ": turn " + chain.turns().get(kept.size()).turn()
                                + " is not what a fresh process gives, but another run has added turns after it; record the chain again");
            }
            if (kept.size() < chain.turns().size()) {
                write(chain.withTurns(kept));
            }
        }
    }

    public void markReproducedThrough(int turn) {
        synchronized (WRITING) {
            Chain chain = read();
            if (turn > chain.reproducedThrough()) {
                write(chain.with(chain.reader(), turn, chain.turns()));
            }
        }
    }

    private List<Chain.Entry> derive(Chain chain) {
        return chain.turns().parallelStream()
                .map(entry -> {
                    Optional.ofNullable(entry.preTurnSave()).ifPresent(files::get);
                    return entry(files, chain.policy(), entry.save(), entry.preTurnSave())
                            .knowing(entry.playsOn(), entry.hooks());
                })
                .toList();
    }

    private Chain.Entry entry(Blobs source, Policy policy, Sha save, @Nullable Sha preTurnSave) {
        return Chain.Entry.of(StateTree.of(reader.read(save.hex(), source.get(save)), policy), save, preTurnSave);
    }
}
