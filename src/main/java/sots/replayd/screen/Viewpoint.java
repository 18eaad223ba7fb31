package sots.replayd.screen;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a picture before it is searched.
 *
 * @param window where the game's window was last seen
 * @param pointer a place at which the mouse pointer may be drawn
 */
public record Viewpoint(Offset window, @Nullable Point pointer) {
    public static final Viewpoint NONE = new Viewpoint(Offset.NONE, null);
}
