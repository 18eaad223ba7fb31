package sots.replayd.cli.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import sots.replayd.api.DivergenceView;
import sots.replayd.api.LeafView;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.TraceText;
import sots.replayd.shim.Suspect;

/** What a run has found against a build, for a person. */
final class FindingsText {
    private static final int MOST_LEAVES = 40;
    private static final int MOST_UNCONFIRMED = 10;
    private static final int MOST_FIELDS = 40;

    private FindingsText() {}

    static void print(Console console, RunView run) {
        Optional.ofNullable(run.unconfirmedDivergence())
                .ifPresent(found -> unconfirmed(found).forEach(console::say));
        if (run.divergence() != null) {
            divergence(console, run.divergence());
        }
        run.culprits().forEach(culprit -> culprit(console, culprit));
        Optional.ofNullable(run.like()).ifPresent(like -> comparison(console, like));
        later(console, run);
        if (run.accepted() != null) {
            run.accepted().lines().forEach(console::say);
        }
    }

    private static void comparison(Console console, RunView.ComparisonView like) {
        if (like.partsAt() != null) {
            console.say("turn " + like.partsAt() + " is the first that is not as in " + like.chain() + ": "
                    + like.differences().size() + " leaf difference(s) in " + String.join(", ", like.subsystems()));
            leaves(console, like.differences());
        }
    }

    private static void later(Console console, RunView run) {
        List<DivergenceView> later =
                run.divergences().stream().filter(found -> !found.confirmed()).toList();
        if (later.isEmpty()) {
            return;
        }
        console.say(later.size() + " later turn(s) failed, each played only once: "
                + later.stream()
                        .map(found -> found.turn()
                                + (found.actual() == null
                                        ? " (crashed)"
                                        : found.differences().isEmpty() ? " (a hook's fault)" : ""))
                        .collect(Collectors.joining(", ")));
        console.saySome(
                run.differingFields().stream()
                        .map(field -> "  " + field.field() + " differs in " + field.turns()
                                + (field.turns() == 1 ? " turn" : " turns") + ", first at " + field.firstTurn())
                        .toList(),
                MOST_FIELDS);
    }

    private static void divergence(Console console, DivergenceView divergence) {
        if (!divergence.differences().isEmpty()) {
            console.say("turn " + divergence.turn() + ": "
                    + divergence.differences().size() + " leaf difference(s) in "
                    + String.join(", ", divergence.subsystems()));
            leaves(console, divergence.differences());
        }
        divergence.hookRecords().forEach(fault -> console.say(TraceText.line(fault)));
        divergence.suspectHooks().forEach(suspect -> suspect(console, suspect));
    }

    static List<String> unconfirmed(DivergenceView found) {
        List<String> lines = new ArrayList<>(List.of("unconfirmed: turn " + found.turn()
                + (found.differences().isEmpty()
                        ? " has a hook's fault"
                        : " has " + found.differences().size() + " leaf difference(s)")
                + ", which may yet be the lab's doing"));
        found.differences().stream().limit(MOST_UNCONFIRMED).forEach(leaf -> lines.add("  " + leaf.lineWithInput()));
        found.hookRecords()
                .forEach(fault ->
                        lines.add("  hook " + fault.hook() + " logged " + (fault.error() ? "err" : "diverged")));
        return lines;
    }

    private static void suspect(Console console, Suspect suspect) {
        Suspect.Call call = suspect.call();
        console.say("suspect: " + suspect.hook() + "(" + String.join(", ", call.args()) + "), call " + call.number()
                + (call.within().isEmpty() ? "" : ", within " + String.join(" > ", call.within())));
        suspect.fields().forEach(field -> console.say("  " + field.line()));
    }

    private static void culprit(Console console, RunView.CulpritView culprit) {
        if (!culprit.hooks().isEmpty()) {
            console.say("culprit: " + String.join(" with ", culprit.hooks())
                    + (culprit.crashes()
                            ? " crashes the game"
                            : " moves " + culprit.differences().size() + " leaf/leaves"));
            leaves(console, culprit.differences());
        }
    }

    static void leaves(Console console, List<LeafView> leaves) {
        console.saySome(leaves.stream().map(leaf -> "  " + leaf.lineWithInput()).toList(), MOST_LEAVES);
    }
}
