package sots.replayd.run;

import java.util.Optional;
import sots.replayd.chain.Chain;
import sots.replayd.recipe.RecordedInputs;
import sots.replayd.setup.Lab;

/** The note that a run plays with other clicks or answers than its chain was recorded with. */
final class InputsNote {
    private static final String START = "the chain was played with another recipe or other answers.";

    private InputsNote() {}

    /** Worked out after each attempt, since a dialog may be taught while the run is under way or stopped. */
    static Optional<String> of(RunSetup setup) {
        Chain.Origin origin = setup.chain() == null ? null : setup.chain().origin();
        if (origin == null) {
            return Optional.empty();
        }
        Lab lab = setup.context().requiredLab();
        RecordedInputs then = new RecordedInputs(origin.recipe());
        RecordedInputs now = lab.inputs(lab.recipe());
        return then.notIn(now).isEmpty() && now.notIn(then).isEmpty()
                ? Optional.empty()
                : Optional.of(START + " Only then: " + then.notIn(now) + ". Only now: " + now.notIn(then));
    }

    /** The first release stored this note in the request, where it goes stale. */
    static boolean isOne(String note) {
        return note.startsWith(START);
    }
}
