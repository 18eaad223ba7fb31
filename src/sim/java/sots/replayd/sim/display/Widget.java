package sots.replayd.sim.display;

import org.jspecify.annotations.Nullable;

/** A lettered rectangle centred on x, y. It takes the clicks that land on it, and acts if it has an action. */
public record Widget(
        Appearance look,
        String text,
        int x,
        int y,
        int width,
        int height,
        @Nullable Runnable action) {

    /** How a widget is painted. */
    public enum Appearance {
        LIVE,
        SELECTED,
        GREYED,
        PANEL,
        TEXT
    }

    public static Widget text(String text, int x, int y) {
        return new Widget(Appearance.TEXT, text, x, y, 0, 0, null);
    }

    public static Widget panel(int x, int y, int width, int height) {
        return new Widget(Appearance.PANEL, "", x, y, width, height, null);
    }

    public Widget greyed() {
        return new Widget(Appearance.GREYED, text, x, y, width, height, null);
    }

    public Widget selectedIf(boolean selected) {
        return selected ? new Widget(Appearance.SELECTED, text, x, y, width, height, action) : this;
    }

    /** The one button that draws the player's eye. */
    boolean glows() {
        return text.equals("END TURN");
    }

    boolean contains(int pointX, int pointY) {
        return Math.abs(pointX - x) * 2 < width && Math.abs(pointY - y) * 2 < height;
    }
}
