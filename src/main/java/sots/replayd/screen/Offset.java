package sots.replayd.screen;

/** How far something is from where it was learned, in pixels to the right and down. */
public record Offset(int x, int y) {
    public static final Offset NONE = new Offset(0, 0);

    public Offset plus(Offset other) {
        return new Offset(x + other.x, y + other.y);
    }

    public Offset reversed() {
        return new Offset(-x, -y);
    }

    /** Along the axis on which they are further apart. */
    public int distanceTo(Offset other) {
        return Math.max(Math.abs(x - other.x), Math.abs(y - other.y));
    }
}
