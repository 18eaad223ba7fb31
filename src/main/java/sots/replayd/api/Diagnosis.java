package sots.replayd.api;

import java.util.List;
import sots.replayd.setup.Check;

/** What {@code doctor} found. */
public record Diagnosis(boolean ok, List<Check> checks) {}
