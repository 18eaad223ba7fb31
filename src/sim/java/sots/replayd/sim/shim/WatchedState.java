package sots.replayd.sim.shim;

import java.util.List;
import sots.replayd.save.Save;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** The game's state as the hooks see it at one moment, with the values of its regions. */
record WatchedState(Save save, DeclaredRegions declared, ObjectNode regions) {
    /** There are no regions before a save is loaded. */
    static WatchedState atLaunch(DeclaredRegions declared) {
        return new WatchedState(new Save(List.of()), declared, TypedValues.object());
    }

    /** The state is taken as a load leaves it, so that a turn has the same records when it is played on. */
    static WatchedState of(Save state, DeclaredRegions declared) {
        Save loaded = Rules.load(state);
        return new WatchedState(loaded, declared, declared.of(loaded));
    }

    WatchedState after(List<Bug> bugs) {
        WatchedState state = this;
        for (Bug bug : bugs) {
            state = bug.undeclared() ? state : state.after(bug);
        }
        return state;
    }

    private WatchedState after(Bug bug) {
        try {
            Save changed = bug.applyTo(save);
            return new WatchedState(changed, declared, declared.of(changed));
        } catch (Refusal noSuchLeafYet) {
            // The turn may still create the leaf. If it does not, the game crashes at the end of the turn.
            return this;
        }
    }
}
