package sots.replayd.chain;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/**
 * Renames and removes chains, and remembers it. A run's files keep the name that its chain had then, and this says
 * what has become of that chain.
 */
public final class ChainNames {
    private static final int FORMAT = 1;

    private final Path file;
    private final Path chains;
    private volatile List<NameChange> changes = List.of();

    /** @param pending whether the folder of the last change may still have to be moved */
    record StoredChanges(int format, List<NameChange> changes, boolean pending) {}

    /**
     * @param to null if the runs have lost their chain
     * @param lastRun the latest run that knew the chain as {@code from}
     */
    record NameChange(String from, @Nullable String to, int lastRun) {}

    /** Completes a change that a crash has cut short, so the caller must have the home to itself. */
    public ChainNames(Home home) {
        file = home.root().resolve("chain-names.json");
        chains = home.chains();
        if (Files.exists(file)) {
            StoredChanges stored = Json.readWhole(file, FORMAT, StoredChanges.class);
            changes = stored.changes();
            if (stored.pending()) {
                complete(changes);
            }
            AtomicFiles.deleteTree(bin());
        }
    }

    /** The present name of the chain that a run calls {@code name}. Empty if that chain was removed. */
    public Optional<String> now(String name, int run) {
        String current = name;
        for (NameChange change : changes) {
            if (run <= change.lastRun() && change.from().equals(current)) {
                if (change.to() == null) {
                    return Optional.empty();
                }
                current = change.to();
            }
        }
        return Optional.of(current);
    }

    /** The same, for a run that is to use its chain again. */
    public String required(String name, int run) {
        return now(name, run)
                .orElseThrow(() -> new Refusal("the chain of run " + run + ", " + name + ", has been removed"));
    }

    /** No later run may have this id or a lower one, even if the old runs are gone. */
    public int lastRun() {
        return changes.stream().mapToInt(NameChange::lastRun).max().orElse(0);
    }

    /** Grows with every change. */
    public int version() {
        return changes.size();
    }

    /** A chain has come to that name. Earlier runs of it, such as a recording that never began, are not this chain's. */
    public synchronized void taken(String name, int lastRun) {
        List<NameChange> all = plus(new NameChange(name, null, lastRun));
        Json.write(file, new StoredChanges(FORMAT, all, false));
        changes = all;
    }

    public synchronized void rename(String from, String to, int lastRun) {
        if (Files.exists(chains.resolve(Home.checkedName("chain", to)))) {
            throw ChainImports.nameTaken(to);
        }
        change(new NameChange(to, null, lastRun), new NameChange(from, to, lastRun));
    }

    public synchronized void remove(String name, int lastRun) {
        AtomicFiles.deleteTree(bin());
        change(new NameChange(name, null, lastRun));
        AtomicFiles.deleteTree(bin());
    }

    private List<NameChange> plus(NameChange... more) {
        return Stream.concat(changes.stream(), Stream.of(more)).toList();
    }

    /** The last of them moves a folder. */
    private void change(NameChange... more) {
        List<NameChange> all = plus(more);
        Json.write(file, new StoredChanges(FORMAT, all, true));
        complete(all);
    }

    private void complete(List<NameChange> all) {
        NameChange last = all.getLast();
        Path from = chains.resolve(last.from());
        try {
            if (Files.exists(from)) {
                Files.move(
                        from,
                        last.to() == null
                                ? Files.createDirectories(bin()).resolve(last.from())
                                : chains.resolve(last.to()),
                        StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            Json.write(file, new StoredChanges(FORMAT, changes, false));
            throw new UncheckedIOException("cannot move " + from + ": " + UserFiles.why(e), e);
        }
        changes = all;
        Json.write(file, new StoredChanges(FORMAT, all, false));
    }

    /** A chain is moved here before it is deleted, so that half of one is never listed. */
    private Path bin() {
        return chains.resolve(".removed");
    }
}
