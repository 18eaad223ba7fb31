package sots.replayd.run;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chains;
import sots.replayd.save.SaveReader;
import sots.replayd.setup.Lab;
import sots.replayd.store.Home;

/**
 * What every run of one daemon works with, or the one run of an engine.
 *
 * @param lab null where no VM plays
 * @param runners how many turns can be played at once
 */
public record RunContext(
        Home home,
        SaveReader reader,
        Chains chains,
        @Nullable Lab lab,
        int runners) {
    Lab requiredLab() {
        return requireNonNull(lab);
    }
}
