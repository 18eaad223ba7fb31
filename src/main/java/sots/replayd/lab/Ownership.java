package sots.replayd.lab;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Duration;
import sots.replayd.save.BadSave;
import sots.replayd.save.SaveReader;

/**
 * Whether a file under a name that we have claimed is ours to remove. In doubt it is not.
 *
 * @param live whether the run that wrote the journal is still in charge
 * @param lastWork the guest's time of the journal's last entry
 */
record Ownership(Vm vm, Entries entries, boolean live, GameStop.Found game, long lastWork) {
    /** Too short for anyone to launch the game and play a turn. */
    private static final Duration NO_TIME_TO_PLAY = Duration.ofMinutes(1);

    boolean ours(Journal.Claimed claim, long modified) {
        return switch (claim.proof()) {
            case NAME -> true;
            case HASH -> entries.installed(vm.files(), claim.path());
            case SMALL_CLICK -> ClickHelper.Commands.areIn(new String(content(claim.path()), US_ASCII));
            case GAME ->
                whileOurGameRan(modified)
                        && (live || !claim.path().name().endsWith(".sav") || ofOurTurn(content(claim.path())));
        };
    }

    private boolean whileOurGameRan(long modified) {
        long after = modified - lastWork;
        LabSettings.Deadlines deadlines = vm.settings().deadlines();
        return switch (game) {
            case OUR_GAME ->
                live || after <= deadlines.turn().plus(deadlines.launch()).toSeconds();
            case STOPPED_EARLIER -> after <= 0;
            // A file that someone has copied in keeps its old time, so there must be a first moment too.
            case GONE -> after <= NO_TIME_TO_PLAY.toSeconds() && sinceOurDllCame(modified);
            case ANOTHER_GAME -> false;
        };
    }

    private boolean sinceOurDllCame(long modified) {
        GuestPath dll = vm.settings().game().dll();
        return entries.installed(vm.files(), dll) && vm.files().modified(dll).orElse(Long.MAX_VALUE) <= modified;
    }

    /** An autosave of the turn that we played last, or of a doubled one; or one that the game was killed while writing. */
    private boolean ofOurTurn(byte[] save) {
        try {
            int turn = SaveReader.standard().read("autosave", save).turn();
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
