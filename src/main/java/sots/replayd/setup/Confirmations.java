package sots.replayd.setup;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Point;
import sots.replayd.screen.Reference;
import sots.replayd.screen.ScreenStore;

/** The clicks that an operator has confirmed. They are on disk, so that they outlast a failed run and the daemon. */
final class Confirmations {
    private final ScreenStore draft;
    private final CalibrationFindings findings;
    private final Set<String> ledOn = new HashSet<>();
    private final Map<String, String> problems = new HashMap<>();

    /** Loads the confirmations of an unfinished calibration into the findings. */
    Confirmations(ScreenStore draft, CalibrationFindings findings) {
        this.draft = draft;
        this.findings = findings;
        for (Reference reference : draft.read().references()) {
            findings.know(reference.screen(), requireNonNull(reference.answer()), draft.learned(reference));
        }
    }

    void add(String screen, Point click, LearnedScreen learned) {
        Reference reference = draft.store(screen, learned, click);
        draft.change(references -> {
            references.removeIf(old -> old.screen().equals(screen));
            references.add(reference);
        });
        ledOn.remove(screen);
        problems.remove(screen);
    }

    /** @param problem to tell the operator when the screen is asked about again */
    void remove(String screen, @Nullable String problem) {
        findings.forget(screen);
        draft.change(references -> references.removeIf(old -> old.screen().equals(screen)));
        ledOn.remove(screen);
        problems.compute(screen, (_, old) -> problem);
    }

    void ledOn(String screen) {
        ledOn.add(screen);
    }

    boolean hasLedOn(String screen) {
        return ledOn.contains(screen);
    }

    void noteProblem(String screen, String problem) {
        problems.put(screen, problem);
    }

    Optional<String> problem(String screen) {
        return Optional.ofNullable(problems.get(screen));
    }
}
