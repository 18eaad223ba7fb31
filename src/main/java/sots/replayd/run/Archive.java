package sots.replayd.run;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import sots.replayd.store.Home;
import sots.replayd.store.NotFound;
import sots.replayd.store.Refusal;

/** The runs that are done. They are read from disk when asked for, so their number does not slow the start. */
final class Archive {
    private final Home home;
    /** Reports that a full disk kept from being stored. */
    private final Map<Integer, Report> unstored = new ConcurrentHashMap<>();

    Archive(Home home) {
        this.home = home;
    }

    RunFolder folder(int id) {
        RunFolder folder = RunFolder.of(home, id);
        if (!folder.accepted()) {
            throw new NotFound("there is no run " + id);
        }
        return folder;
    }

    void add(Report report) {
        if (!RunFolder.of(home, report.id()).done()) {
            unstored.put(report.id(), report);
        }
    }

    RunFolder toResume(int id) {
        folder(id).requireEvidence();
        unstored.remove(id);
        return folder(id);
    }

    Report report(int id) {
        Report report = unstored.get(id);
        return report != null ? report : folder(id).report();
    }

    /** Empty for a folder that is damaged, or that holds no run. */
    Optional<Report> brief(int id) {
        try {
            return Optional.of(report(id).brief());
        } catch (Refusal e) {
            return Optional.empty();
        }
    }

    /** Whether the run had evidence to remove. */
    boolean prune(int id, Instant endedBefore) {
        RunFolder folder = RunFolder.of(home, id);
        boolean old = !folder.pruned()
                && brief(id).map(Report::finished).filter(endedBefore::isAfter).isPresent();
        if (old) {
            folder.prune();
        }
        return old;
    }
}
