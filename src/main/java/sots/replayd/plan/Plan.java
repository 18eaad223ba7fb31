package sots.replayd.plan;

/** Decides what a run does next. It keeps no state, so a run goes on from its log alone. */
public interface Plan {
    Assessment assess(History history);
}
