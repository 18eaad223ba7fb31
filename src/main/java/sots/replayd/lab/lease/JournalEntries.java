package sots.replayd.lab.lease;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.store.Sha;

/** A journal's entries, oldest first. */
record JournalEntries(List<Journal.JournalEntry> list) {
    <T> Stream<T> all(Class<T> type) {
        return list.stream().filter(type::isInstance).map(type::cast);
    }

    /** The latest entry about the game's process. */
    Optional<Journal.JournalEntry> lastOfGame() {
        return list.stream()
                .filter(entry -> entry instanceof Journal.Launching
                        || entry instanceof Journal.GameLaunched
                        || entry instanceof Journal.GameStopped)
                .reduce((earlier, later) -> later);
    }

    Stream<Journal.Claimed> claimsOf(GuestPath path) {
        return all(Journal.Claimed.class).filter(claim -> claim.path().sameAs(path));
    }

    /** Whether the file has a content that we installed under its name. */
    boolean installed(SftpFiles files, GuestPath path) {
        return installed(path, files.read(path).orElse(new byte[0]));
    }

    boolean installed(GuestPath path, byte[] content) {
        Sha found = Sha.of(content);
        return claimsOf(path).anyMatch(claim -> found.equals(claim.content()));
    }
}
