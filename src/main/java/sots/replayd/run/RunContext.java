package sots.replayd.run;

import sots.replayd.chain.Chains;
import sots.replayd.save.SaveReader;
import sots.replayd.setup.Lab;
import sots.replayd.store.Home;

/**
 * What every run of one daemon works with.
 *
 * @param runners how many turns can be played at once
 */
public record RunContext(Home home, SaveReader reader, Lab lab, int runners) {
    public Chains chains() {
        return new Chains(home.chains(), reader);
    }
}
