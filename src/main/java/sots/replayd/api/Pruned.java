package sots.replayd.api;

import java.util.List;

/** The runs whose evidence {@code prune} has removed. */
public record Pruned(List<Integer> runs) {}
