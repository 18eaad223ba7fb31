package sots.replayd.lab.lease;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import java.util.function.LongSupplier;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.LabSettings;
import sots.replayd.lab.guest.ClickBatch;
import sots.replayd.lab.guest.Vm;
import sots.replayd.save.BadSave;
import sots.replayd.save.SaveReader;

/**
 * Decides whether we or our game wrote a file, so that it may be deleted. When in doubt, the answer is no.
 *
 * @param live whether the run that wrote the journal is still in charge
 * @param lastWork the guest's time of the journal's last entry
 */
record FileOwnership(Vm vm, JournalEntries entries, boolean live, GameStopper.GameState game, LongSupplier lastWork) {
    /** Too short for anyone to launch the game and play a turn. */
    private static final Duration NO_TIME_TO_PLAY = Duration.ofMinutes(1);

    static FileOwnership duringTheRun(Vm vm, Journal journal) {
        JournalEntries entries = journal.entries();
        boolean stopped = entries.lastOfGame().orElseGet(Journal.GameStopped::new) instanceof Journal.GameStopped;
        GameStopper.GameState game = stopped ? GameStopper.GameState.STOPPED_EARLIER : GameStopper.GameState.OUR_GAME;
        return new FileOwnership(vm, entries, true, game, journal::lastWritten);
    }

    /** Judges the file that had the name {@code path}, and is now at {@code place}. */
    boolean ours(GuestPath path, GuestPath place) {
        return entries.claimsOf(path)
                .findFirst()
                .filter(claim -> proved(claim, place))
                .isPresent();
    }

    private boolean proved(Journal.Claimed claim, GuestPath place) {
        return switch (claim.proof()) {
            case NAME -> true;
            case HASH -> entries.installed(claim.path(), content(place));
            case SMALL_CLICK -> ClickBatch.areIn(new String(content(place), US_ASCII));
            case GAME ->
                entries.lastOfGame().isPresent()
                        && vm.files()
                                .modified(place)
                                .filter(this::whileOurGameRan)
                                .isPresent()
                        && (!claim.path().isIn(vm.settings().game().saves()) || ofOurTurn(content(place)));
        };
    }

    private boolean whileOurGameRan(long modified) {
        LabSettings.Deadlines deadlines = vm.settings().deadlines();
        return switch (game) {
            case OUR_GAME -> live || noLaterThan(deadlines.turn().plus(deadlines.launch()), modified);
            case STOPPED_EARLIER -> noLaterThan(Duration.ZERO, modified);
            // A file that someone has copied in keeps its old time, so the time needs a lower bound too.
            case GONE -> noLaterThan(NO_TIME_TO_PLAY, modified) && sinceOurDllCame(modified);
            case ANOTHER_GAME -> false;
        };
    }

    private boolean noLaterThan(Duration afterLastWork, long modified) {
        return modified - lastWork.getAsLong() <= afterLastWork.toSeconds();
    }

    private boolean sinceOurDllCame(long modified) {
        GuestPath dll = vm.settings().game().dll();
        return entries.installed(vm.files(), dll) && vm.files().modified(dll).orElse(Long.MAX_VALUE) <= modified;
    }

    /** Whether an autosave is within one turn of the last that we played, or was cut short when the game was killed. */
    private boolean ofOurTurn(byte[] save) {
        try {
            int turn = SaveReader.standard().readWithoutAudit("autosave", save).turn();
            return entries.all(Journal.Playing.class)
                    .reduce((earlier, later) -> later)
                    .filter(last -> Math.abs(turn - last.turn()) <= 1)
                    .isPresent();
        } catch (BadSave torn) {
            return save.length == 0 || SaveReader.isGzip(save);
        }
    }

    private byte[] content(GuestPath path) {
        return vm.files().read(path).orElse(new byte[0]);
    }
}
