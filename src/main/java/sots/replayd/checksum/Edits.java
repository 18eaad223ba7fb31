package sots.replayd.checksum;

import java.util.List;
import java.util.function.UnaryOperator;
import sots.replayd.save.Leaf;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

/** Changes a save at a path as a diff prints it. */
public final class Edits {
    private Edits() {}

    /** The save with the one leaf at a path such as {@code /Sim/players/Player[32 "Fane Lao"]/Maint} changed. */
    public static Save leaf(Save save, String path, UnaryOperator<Leaf> change) {
        PathLookup lookup = new PathLookup(save, path);
        List<TreeStep> steps = lookup.steps();
        int last = steps.size() - 1;
        if (!lookup.found() || last < 0 || !(steps.get(last).node() instanceof Node.Value value)) {
            throw new Refusal(save.name() + ": there is no leaf at " + path + "; the path is good as far as "
                    + lookup.reached() + ". Write it as a diff prints it");
        }
        List<Node> edited = steps.get(last).siblingsWith(new Node.Value(change.apply(value.leaf())));
        for (int depth = last - 1; depth >= 0; depth--) {
            TreeStep step = steps.get(depth);
            edited = step.siblingsWith(TreeStep.withChildren(step.node(), edited));
        }
        return new Save(save.name(), Folding.undo(edited));
    }
}
