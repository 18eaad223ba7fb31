package sots.replayd.run;

import java.time.Duration;

/** How long the lab has lately taken for a turn, by how the turn was reached. */
public record TurnTimes(Duration launched, Duration loaded, Duration playedOn) {}
