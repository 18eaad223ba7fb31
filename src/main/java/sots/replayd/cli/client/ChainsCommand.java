package sots.replayd.cli.client;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.api.ChainSummary;
import sots.replayd.api.ChainView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.shim.Build;

@Command(description = "Lists the chains, or shows one.")
public final class ChainsCommand implements Action {
    @Parameters(paramLabel = "CHAIN", arity = "0..1")
    private @Nullable String name;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        Client client = new Client(console);
        if (name != null) {
            ChainView chain = client.get(Client.chainPath(name), ChainView.class);
            json.print(console, chain, () -> show(console, chain));
        } else {
            List<ChainSummary> chains = List.of(client.get("/api/chains", ChainSummary[].class));
            json.print(console, chains, () -> list(console, chains));
        }
        return 0;
    }

    private static void list(Console console, List<ChainSummary> chains) {
        if (chains.isEmpty()) {
            console.say("no chains yet; `replayd record` makes one");
        }
        for (ChainSummary chain : chains) {
            console.say(chain.name() + "  "
                    + (chain.problem() != null
                            ? chain.problem()
                            : chain.turnCount() + " turns (" + chain.firstTurn() + " to " + chain.lastTurn()
                                    + ")  build " + requireNonNullElse(chain.buildId(), "(no id)") + "  "
                                    + reproduced(chain.reproduced())
                                    + (chain.modes() == null ? "" : "  " + chain.modes())));
        }
    }

    private static void show(Console console, ChainView chain) {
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
