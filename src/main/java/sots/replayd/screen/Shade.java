package sots.replayd.screen;

/** The mean colours, as 0xRRGGBB, of the light and of the dark pixels of some lettering. */
public record Shade(int light, int dark) {
    static final int CHANNELS = 6;

    private static final double DIMMEST = 0.75;
    private static final double STARKEST = 1.4;

    /** Channels 0 to 2 are those of the light colour, and 3 to 5 those of the dark one. */
    int channel(int number) {
        return ((number < 3 ? light : dark) >> (8 * (number % 3))) & 0xff;
    }

    /** The largest difference in any channel. */
    int distanceTo(Shade other) {
        int most = 0;
        for (int number = 0; number < CHANNELS; number++) {
            most = Math.max(most, Math.abs(channel(number) - other.channel(number)));
        }
        return most;
    }

    /** Greying and dimming take contrast or light away. A background that shows through changes them far less. */
    boolean aboutAsStrongAs(Shade live) {
        return contrast() >= DIMMEST * live.contrast()
                && contrast() <= STARKEST * live.contrast()
                && Picture.brightness(light) >= DIMMEST * Picture.brightness(live.light);
    }

    /** True of a button that lights up under the pointer. */
    boolean noDarkerThan(Shade live) {
        return Picture.brightness(light) >= Picture.brightness(live.light) - 8
                && Picture.brightness(dark) >= Picture.brightness(live.dark) - 8;
    }

    int contrast() {
        return Picture.brightness(light) - Picture.brightness(dark);
    }
}
