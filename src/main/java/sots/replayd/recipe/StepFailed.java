package sots.replayd.recipe;

/** A step's wait ended without what it waited for. */
public final class StepFailed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Symptom {
        /** The game's process is gone, or never came. */
        NO_PROCESS,
        /** A load or a turn did not end, and the picture is frozen on a known screen. */
        STUCK,
        /** The game may well be alive: a click was lost, or it shows something that we do not know. */
        ELSEWHERE
    }

    private final Symptom sign;
    private final boolean unknownScreen;

    StepFailed(Step step, Symptom sign, boolean unknownScreen, String problem) {
        super(step.where() + ": " + problem);
        this.sign = sign;
        this.unknownScreen = unknownScreen;
    }

    public Symptom sign() {
        return sign;
    }

    public boolean unknownScreen() {
        return unknownScreen;
    }
}
