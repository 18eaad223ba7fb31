package sots.replayd.attempt;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a runner needs to know of the run that it is to play for.
 *
 * @param holder the name that others see while the run has the runner
 * @param folder the run's folder, in which each attempt gets one for its evidence
 * @param notes takes what the run's report should say
 * @param help is told why a step may need a person, and again with nothing once it no longer does
 */
public record SessionRequest(
        int run, String holder, Saves saves, Path folder, Consumer<String> notes, Consumer<Optional<String>> help) {}
