package sots.replayd.screen;

/** The mean colours, as 0xRRGGBB, of the light and of the dark pixels of some lettering. */
public record Shade(int light, int dark) {
    private static final double DIMMEST = 0.75;
    private static final double STARKEST = 1.4;

    /** The largest difference in any channel. */
    int distanceTo(Shade other) {
        int most = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            most = Math.max(most, Math.abs(((light >> shift) & 0xff) - ((other.light >> shift) & 0xff)));
            most = Math.max(most, Math.abs(((dark >> shift) & 0xff) - ((other.dark >> shift) & 0xff)));
        }
        return most;
    }

    /** Greying and dimming take contrast or light away. A background that shows through changes them far less. */
    boolean aboutAsStrongAs(Shade live) {
        return contrast() >= DIMMEST * live.contrast()
                && contrast() <= STARKEST * live.contrast()
                && Picture.brightness(light) >= DIMMEST * Picture.brightness(live.light);
    }

    /** As a button is that lights up under the pointer. */
    boolean noDarkerThan(Shade live) {
        return Picture.brightness(light) >= Picture.brightness(live.light) - 8
                && Picture.brightness(dark) >= Picture.brightness(live.dark) - 8;
    }

    int contrast() {
        return Picture.brightness(light) - Picture.brightness(dark);
    }
}
