package sots.replayd.screen;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The colours that tell whether one button is ready to be clicked.
 *
 * @param live the shades that it had while it was ready
 * @param unlit the shades that it had while it was not, such as greyed during a turn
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
    Match.Quality judge(Shade shade, int drift, boolean pointedAt) {
        if (nearest(live, shade) <= SAME / 2) {
            return Match.Quality.SURE;
        }
        boolean plausible = live.stream()
                .anyMatch(seen -> (seen.distanceTo(shade) <= drift && shade.aboutAsStrongAs(seen))
                        || (pointedAt && shade.noDarkerThan(seen)));
        if (!plausible || unlit.stream().anyMatch(greyed -> resembles(shade, greyed))) {
            return Match.Quality.DIMMED;
        }
        boolean full = live.stream().anyMatch(seen -> shade.contrast() >= FULL_CONTRAST * seen.contrast());
        return full ? Match.Quality.SURE : Match.Quality.LIKELY;
    }

    /**
     * Adds that shade to the unlit ones, if it differs from the live ones. For a glowing button, only its steadier
     * colour counts.
     */
    Lighting apartFrom(Shade other) {
        boolean varies = channels().anyMatch(channel -> spread(channel) > SAME);
        return channels().anyMatch(channel -> varies ? inkDiffers(channel, other) : tellsApart(channel, other))
                ? new Lighting(
                        live,
                        distinct(Stream.concat(unlit.stream(), Stream.of(other)).toList()))
                : this;
    }

    Lighting withoutUnlit() {
        return new Lighting(live, List.of());
    }

    /** Whether each has about the shades of the other. */
    boolean isLike(Lighting other) {
        return other.live.stream().noneMatch(shade -> channels().anyMatch(channel -> tellsApart(channel, shade)))
                && live.stream().noneMatch(shade -> channels().anyMatch(channel -> other.tellsApart(channel, shade)));
    }

    /**
     * Whether a shade looks greyed: nearer to the greyed shade in the channels that tell it from the live ones, and
     * close to it in the rest.
     */
    private boolean resembles(Shade shade, Shade greyed) {
        return channels().allMatch(channel -> {
            int distance = Math.abs(shade.channel(channel) - greyed.channel(channel));
            return tellsApart(channel, greyed)
                    ? distance <= Math.min(outside(channel, shade), outside(channel, greyed) / 2 + spread(channel))
                    : distance <= 2 * SAME + spread(channel);
        });
    }

    /**
     * Whether the shade differs in the steadier of the button's two colours, light and dark. The other may glow further
     * than was seen, so it is ignored, and so is the part of this channel's change that such a glow would explain.
     */
    private boolean inkDiffers(int channel, Shade shade) {
        int face = (channel + Shade.CHANNELS / 2) % Shade.CHANNELS;
        int takenAlong = outside(face, shade) * (spread(channel) + 1) / (spread(face) + 1);
        return spread(channel) <= spread(face) && outside(channel, shade) > SAME + spread(channel) / 3 + takenAlong;
    }

    private boolean tellsApart(int channel, Shade shade) {
        return outside(channel, shade) > SAME + spread(channel) / 3;
    }

    private int outside(int channel, Shade shade) {
        IntSummaryStatistics range = range(channel);
        return Math.max(0, Math.max(range.getMin() - shade.channel(channel), shade.channel(channel) - range.getMax()));
    }

    private int spread(int channel) {
        return range(channel).getMax() - range(channel).getMin();
    }

    private IntSummaryStatistics range(int channel) {
        return live.stream().mapToInt(shade -> shade.channel(channel)).summaryStatistics();
    }

    private static IntStream channels() {
        return IntStream.range(0, Shade.CHANNELS);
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
