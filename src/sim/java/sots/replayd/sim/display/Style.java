package sots.replayd.sim.display;

import java.time.Duration;

/**
 * How the game draws, beyond the colours of its {@link Theme}.
 *
 * @param glow the period of a glowing widget, or zero if none glows
 * @param fade how long a new widget takes to appear
 */
public record Style(
        Theme theme,
        boolean hover,
        Duration glow,
        boolean translucent,
        Duration fade,
        boolean smooth,
        boolean stillBackground,
        boolean barelyGreyed) {}
