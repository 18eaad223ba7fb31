package sots.replayd.lab.lease;

import java.util.Comparator;
import java.util.stream.Stream;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.Vm;

/** A lease of format 1 has its journal directly in {@code replayd-lease}, and its files there as {@code 3-NAME}. */
final class FirstLeaseFormat {
    private FirstLeaseFormat() {}

    /** Moves whatever is left of such a lease into the folder, and loads the folder's journal. */
    static void convert(Vm vm, LeaseFolder folder) {
        LabSettings.Game game = vm.settings().game();
        Journal journal = folder.journal();
        boolean alone = folder.isTheOnlyOne();
        // This comes first, since a holder that is alive stops once it misses its journal.
        if (alone && !journal.exists()) {
            vm.files().moveIn(Journal.fileIn(game.leaseFolder()), journal.file());
        }
        journal.load();
        if (alone) {
            vm.files().moveIn(game.leaseFolder().resolve(folder.draft().name()), folder.draft());
            vm.files().listing(game.leaseFolder()).files().stream()
                    .filter(name -> name.matches("\\d{1,9}-.+"))
                    .sorted(Comparator.comparing(name -> Integer.valueOf(name.substring(0, name.indexOf('-')))))
                    .forEach(name ->
                            folder.setAside(game.leaseFolder().resolve(name), homeOf(name, journal.entries(), vm)));
        }
    }

    private static GuestPath homeOf(String numbered, JournalEntries entries, Vm vm) {
        return entries.all(Journal.Moved.class)
                .filter(move -> move.to().name().equals(numbered))
                .map(Journal.Moved::from)
                .findFirst()
                .orElseGet(() -> usualHomeOf(numbered.substring(numbered.indexOf('-') + 1), vm.settings()));
    }

    /** Guesses from its name where a file belongs, when the journal has lost its entry. */
    private static GuestPath usualHomeOf(String name, LabSettings lab) {
        LabSettings.Game game = lab.game();
        GuestPath elsewhere = (name.endsWith(".jsonl") ? game.folder() : game.saves()).resolve(name);
        return Stream.of(
                        game.dll(),
                        game.shimConfig(),
                        game.shimLog(),
                        lab.helper().file())
                .filter(path -> path.name().equals(name))
                .findFirst()
                .orElse(elsewhere);
    }
}
