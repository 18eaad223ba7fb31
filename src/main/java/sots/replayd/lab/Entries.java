package sots.replayd.lab;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.store.Sha;

/** A journal as it was read, oldest entry first. */
record Entries(List<Journal.Entry> list) {
    <T> Stream<T> all(Class<T> type) {
        return list.stream().filter(type::isInstance).map(type::cast);
    }

    /** The latest entry about the game's process. */
    Optional<Journal.Entry> lastOfGame() {
        return list.stream()
                .filter(entry -> entry instanceof Journal.Launching
                        || entry instanceof Journal.Launched
                        || entry instanceof Journal.GameStopped)
                .reduce((earlier, later) -> later);
    }

    /** Whether the file has a content that we installed under its name. */
    boolean installed(GuestFiles files, GuestPath path) {
        Sha found = Sha.of(files.read(path).orElse(new byte[0]));
        return all(Journal.Claimed.class).anyMatch(claim -> claim.path().sameAs(path) && found.equals(claim.content()));
    }
}
