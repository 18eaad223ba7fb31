package sots.replayd.recipe;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import sots.replayd.lab.LabSettings;
import sots.replayd.screen.Point;

/**
 * One line of a recipe: wait for something, then perhaps click.
 *
 * @param where the file and line, for messages
 * @param subject the screen's or the file's name
 * @param escapes how many times Esc may be sent while the screen is moving and is not yet the one that we wait for
 * @param watchLastClick whether the screen is also known by how the last click's button looks now
 * @param harmless whether the click may be made again while its screen stays
 */
public record Step(
        String where,
        String name,
        Awaits awaits,
        String subject,
        Within within,
        @Nullable Click click,
        int escapes,
        boolean watchLastClick,
        boolean harmless) {

    public enum Awaits {
        SCREEN,
        FILE,
        PROCESS
    }

    /** Which of the configured deadlines the wait has. */
    public enum Within {
        MENU,
        LAUNCH,
        LOAD,
        TURN;

        public Duration of(LabSettings.Deadlines deadlines) {
            return switch (this) {
                case MENU -> deadlines.menu();
                case LAUNCH -> deadlines.launch();
                case LOAD -> deadlines.load();
                case TURN -> deadlines.turn();
            };
        }
    }

    public sealed interface Click {}

    public record At(Point point) implements Click {}

    /** A point that the recipe only names, and that this lab's configuration does not place. */
    public record Unplaced(String name) implements Click {}
}
