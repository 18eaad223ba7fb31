package sots.replayd.run;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import sots.replayd.chain.ChainNames;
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
        ChainNames names,
        @Nullable Lab lab,
        int runners) {
    public RunContext(Home home, SaveReader reader, Chains chains, @Nullable Lab lab, int runners) {
        this(home, reader, chains, new ChainNames(home), lab, runners);
    }

    /** For a run whose chains may have been renamed since it was queued. */
    RunContext of(int run) {
        return new RunContext(home, reader, chains.asKnownTo(run, names), names, lab, runners);
    }

    Lab requiredLab() {
        return requireNonNull(lab);
    }
}
