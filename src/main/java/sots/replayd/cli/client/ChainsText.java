package sots.replayd.cli.client;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.ChainView;
import sots.replayd.cli.common.Console;
import sots.replayd.shim.Build;

/** Chains in words. */
final class ChainsText {
    private ChainsText() {}

    static void list(Console console, List<ChainSummary> chains) {
        if (chains.isEmpty()) {
            console.say("no chains yet; `replayd record` makes one");
        }
        chains.forEach(chain -> console.say(line(chain)));
    }

    static String line(ChainSummary chain) {
        return chain.name() + "  "
                + (chain.problem() != null
                        ? chain.problem()
                        : chain.turnCount() + " turns (" + chain.firstTurn() + " to " + chain.lastTurn()
                                + ")  build " + requireNonNullElse(chain.buildId(), "(no id)") + "  "
                                + reproduced(chain.reproduced())
                                + (chain.modes() == null ? "" : "  " + chain.modes()));
    }

    static void show(Console console, ChainView chain) {
        ChainView.OriginView origin = chain.shim();
        int lastTurn = chain.turns().getLast().turn();
        console.say(chain.turnCount() + " turns, " + reproduced(chain.reproducedThrough() >= lastTurn));
        console.say("policy: floats=" + chain.floats() + " mask=" + chain.mask() + " reader=" + chain.reader());
        console.say(
                origin == null
                        ? "build: none, as it was made from loose saves"
                        : "build: " + requireNonNullElse(origin.buildId(), "(no id)") + ", "
                                + new Build(origin.dll(), origin.cfg()).describe() + ", game "
                                + origin.exe().brief());
        chain.turns().forEach(entry -> console.say("turn " + entry.turn() + "  " + entry.root()));
    }

    private static String reproduced(boolean inFull) {
        return inFull ? "reproduced in full" : "not yet reproduced in full";
    }
}
