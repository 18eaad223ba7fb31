package sots.replayd.screen;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How bright one button may be and still be live.
 *
 * @param live the shades that it was seen in
 * @param unlit the shades that it had on other screens, such as greyed during a turn
 */
public record Lighting(List<Shade> live, List<Shade> unlit) {
    /** Shades that are closer than this are taken for one. */
    private static final int SAME = 6;

    /** Below this share of its usual contrast, a button may be fading in. */
    private static final double FULL_CONTRAST = 0.95;

    static Lighting of(List<Shade> seen) {
        return new Lighting(distinct(seen), List.of());
    }

    /**
     * @param drift how far a shade may be from the nearest live one
     * @param pointedAt whether the pointer may be on the button
     */
    Match.Kind judge(Shade shade, int drift, boolean pointedAt) {
        int distance = nearest(live, shade);
        if (distance <= SAME) {
            return Match.Kind.SURE;
        }
        boolean plausible = live.stream()
                .anyMatch(seen -> (seen.distanceTo(shade) <= drift && shade.aboutAsStrongAs(seen))
                        || (pointedAt && shade.noDarkerThan(seen)));
        if (!plausible || nearest(unlit, shade) <= distance / 2) {
            return Match.Kind.DIMMED;
        }
        boolean full = live.stream().anyMatch(seen -> shade.contrast() >= FULL_CONTRAST * seen.contrast());
        return full ? Match.Kind.SURE : Match.Kind.LIKELY;
    }

    /** Takes that shade for unlit, if it is further from the live ones than they vary among themselves. */
    Lighting apartFrom(Shade other) {
        return nearest(live, other) > SAME + spread() / 2
                ? new Lighting(
                        live,
                        distinct(Stream.concat(unlit.stream(), Stream.of(other)).toList()))
                : this;
    }

    int spread() {
        return live.stream().flatMap(one -> live.stream().map(one::distanceTo)).reduce(0, Math::max);
    }

    /** Whether each has about the shades of the other. */
    boolean isLike(Lighting other) {
        int allowed = SAME + Math.min(spread(), other.spread()) / 2;
        return live.stream().allMatch(shade -> nearest(other.live, shade) <= allowed)
                && other.live.stream().allMatch(shade -> nearest(live, shade) <= allowed);
    }

    private static List<Shade> distinct(List<Shade> shades) {
        List<Shade> kept = new ArrayList<>();
        for (Shade shade : shades) {
            if (nearest(kept, shade) > SAME / 2) {
                kept.add(shade);
            }
        }
        return List.copyOf(kept);
    }

    private static int nearest(List<Shade> shades, Shade shade) {
        return shades.stream().mapToInt(shade::distanceTo).min().orElse(Integer.MAX_VALUE);
    }
}
