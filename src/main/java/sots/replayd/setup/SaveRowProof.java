package sots.replayd.setup;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Picture;

/**
 * Checks that the save's row in the Load dialog is recognized whatever the save's turn. The game lists a copy of the
 * seed save with a very different turn number, until the row is about to be clicked. It never loads that copy.
 */
final class SaveRowProof {
    static final String PROBLEM =
            "That lettering is not the same for a save of another turn. Click on the save's name.";

    private static final String ROW = "save-list";

    private final @Nullable Step row;
    private @Nullable Picture withTheSeed;
    private boolean listed;
    private boolean done;
    private @Nullable String note;

    SaveRowProof(Recipe recipe) {
        row = recipe.clicks().stream()
                .filter(step -> step.subject().equals(ROW))
                .findFirst()
                .orElse(null);
        if (row == null) {
            giveUp("the recipe has no screen named " + ROW);
        }
    }

    /**
     * Call it as each load begins. Returns the row's step if the copy is to be listed, which needs a reference to try.
     */
    Optional<Step> begin(CalibrationFindings findings) {
        Optional<LearnedScreen> reference = findings.reference(ROW).filter(_ -> !done);
        listed = reference.isPresent();
        withTheSeed = reference.map(LearnedScreen::picture).orElse(null);
        return Optional.ofNullable(listed ? row : null);
    }

    /** Whether that screen is showing the copy now. */
    boolean underWay(String screen) {
        return listed && screen.equals(ROW);
    }

    /** Whether a reference of that screen that was just learned from the seed's list still has to be proved. */
    boolean needed(String screen) {
        return screen.equals(ROW) && !listed && note == null;
    }

    /** The sighting and, while the copy is listed, the same boxes in the picture that listed the seed. */
    List<Sighting> withOtherSave(String screen, Sighting sighting) {
        return underWay(screen) && withTheSeed != null
                ? List.of(sighting, sighting.in(withTheSeed))
                : List.of(sighting);
    }

    void passed(String screen) {
        if (underWay(screen)) {
            done = true;
            listed = false;
        }
    }

    /** Makes the check run again, for a row that is learned anew, unless it was given up. */
    void reopen() {
        done = note != null;
    }

    void giveUp(String why) {
        done = true;
        listed = false;
        note = "the save's row was not tried against a save of another turn: " + why;
    }

    Optional<String> note() {
        return Optional.ofNullable(note);
    }
}
