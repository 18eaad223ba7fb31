package sots.replayd.lab;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Takes and gives up the right to use one guest. The lease is the folder {@code replayd-lease} in the game's. */
public final class Leases {
    private final Vm vm;
    private final String home;
    private final Journal journal;

    public sealed interface Answer {}

    public record Granted(Lease lease) implements Answer {}

    public record Busy(Holder holder) implements Answer {}

    public Leases(Vm vm, String home) {
        this.vm = vm;
        this.home = home;
        journal = new Journal(vm.files(), vm.settings().game().leaseFolder());
    }

    /** Finishes any journal of our own first, and tells {@code notes} what that could not put back as it was. */
    public Answer take(String holder, Consumer<String> notes) {
        Optional<Holder> other =
                recover(notes).or(this::strangerAtTheGame).or(this::board).or(() -> publish(holder, false));
        return other.<Answer>map(Busy::new).orElseGet(() -> new Granted(new Lease(vm, journal, home)));
    }

    /** Keeps the VM for hand work. Returns whoever has the lease afterwards. */
    public Holder hold(String holder, Consumer<String> notes) {
        return recover(notes).or(() -> publish(holder, true)).or(this::holder).orElseThrow();
    }

    /** Ends our own hold; with {@code force}, anyone's lease. Returns whoever still has it. */
    public Optional<Holder> release(boolean force, Consumer<String> notes) {
        return finishIf(taken -> force || taken.home().equals(home), notes);
    }

    /** Finishes a journal that a run of ours has left. Returns whoever else has the lease. */
    public Optional<Holder> recover(Consumer<String> notes) {
        Optional<Holder> other = finishIf(this::ofOurRun, notes);
        // Taking or giving up the lease may have been cut short between two steps.
        discard(draft());
        if (other.isEmpty()
                && vm.files().exists(journal.folder())
                && vm.files().list(journal.folder()).isEmpty()) {
            vm.files().deleteEmptyFolder(journal.folder());
        }
        return other;
    }

    /** Changes nothing. */
    public Optional<Holder> holder() {
        return journal.taken().map(taken -> new Holder(taken.holder(), taken.since()));
    }

    public boolean heldByOurRun() {
        return journal.taken().filter(this::ofOurRun).isPresent();
    }

    private boolean ofOurRun(Journal.Taken taken) {
        return taken.home().equals(home) && !taken.byHand();
    }

    public Optional<Holder> strangerAtTheGame() {
        return vm.gameProcesses().stream()
                .findFirst()
                .map(pid -> new Holder("a game that replayd did not start (process " + pid + ")", null));
    }

    public Optional<Holder> board() {
        List<String> command = vm.settings().lease().command().stream()
                .map(word -> word.replace("{vm}", String.valueOf(vm.id())))
                .toList();
        if (command.isEmpty()) {
            return Optional.empty();
        }
        Output output = LocalCommand.run(command, vm.settings().deadlines().call(), vm.waiter());
        return output.exit() == 0
                ? Optional.empty()
                : Optional.of(
                        new Holder(output.out().lines().findFirst().orElse("someone") + ", says lease.command", null));
    }

    private Optional<Holder> finishIf(Predicate<Journal.Taken> mayFinish, Consumer<String> notes) {
        Optional<Journal.Taken> taken = journal.taken();
        if (taken.isEmpty() || !mayFinish.test(taken.get())) {
            return taken.map(other -> new Holder(other.holder(), other.since()));
        }
        // Swapping files under someone's running game would spoil their work.
        return new Restore(vm, journal, false, notes).run() ? Optional.empty() : strangerAtTheGame();
    }

    /** Renaming a folder that already holds its journal is one step, and fails if another has done so first. */
    private Optional<Holder> publish(String holder, boolean byHand) {
        Journal draft = draft();
        vm.files().makeFolder(draft.folder());
        draft.append(new Journal.Taken(Journal.FORMAT, home, holder, Instant.now(), byHand));
        if (vm.files().move(draft.folder(), journal.folder())) {
            return Optional.empty();
        }
        discard(draft);
        return holder().or(() -> Optional.of(new Holder(journal.folder() + ", which has files but no journal", null)));
    }

    private Journal draft() {
        return new Journal(vm.files(), journal.folder().plus("." + home.substring(0, 8)));
    }

    private void discard(Journal draft) {
        if (vm.files().exists(draft.folder())) {
            vm.files().delete(draft.file());
            vm.files().deleteEmptyFolder(draft.folder());
        }
    }
}
