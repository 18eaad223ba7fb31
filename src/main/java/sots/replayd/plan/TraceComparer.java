package sots.replayd.plan;

import java.util.List;
import sots.replayd.attempt.Attempt;
import sots.replayd.shim.Suspect;

/** Finds the calls in which a failing build's trace parts from a good one's. The answers depend on the traces alone. */
public interface TraceComparer {
    /** @param good an attempt at the same turn that matched the chain, with no new code running */
    List<Suspect> suspects(FailingPlays plays, Attempt good);
}
