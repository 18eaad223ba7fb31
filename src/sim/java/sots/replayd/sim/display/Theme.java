package sots.replayd.sim.display;

/** How buttons are drawn. Each number gives other colours, sizes and lettering. */
public record Theme(int number) {
    private static final int[] FACES = {0x2858b0, 0xa83820, 0x207848, 0x7830a0, 0x906010};
    private static final int[] INKS = {0xffffff, 0xffe880, 0xc0ffe0};

    public Widget button(String text, int x, int y, Runnable action) {
        int grown = Math.floorMod(number, 3) * 2;
        int width = Math.max(80, text.length() * advance() + 16) + grown;
        return new Widget(Widget.Appearance.LIVE, text, x, y, width, 26 + grown, action);
    }

    int face(Widget.Appearance look) {
        int live = FACES[Math.floorMod(number, FACES.length)];
        return switch (look) {
            case LIVE -> live;
            case SELECTED -> live ^ 0xffffff;
            case GREYED -> 0x484848;
            case PANEL, TEXT -> 0x141820;
        };
    }

    int ink(Widget.Appearance look) {
        return switch (look) {
            case LIVE, PANEL, TEXT -> INKS[Math.floorMod(number, INKS.length)];
            case SELECTED -> 0x101010;
            case GREYED -> 0x787878;
        };
    }

    int dotWidth() {
        return 3 - Math.floorMod(number, 2);
    }

    int advance() {
        return dotWidth() * (Font.COLUMNS + 1);
    }

    /** By how many pixels each row of a letter leans to the right. */
    int slant() {
        return number == 0 ? 0 : 1;
    }
}
