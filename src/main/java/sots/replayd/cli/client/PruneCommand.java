package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.Pruned;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;

@Command(
        description = {
            "Removes the saves, pictures and traces of old runs. Their reports stay, and chains are never touched.",
            "A pruned run cannot be resumed or bisected."
        },
        footer = "%nExample:%n  replayd prune --older-than 30d")
public final class PruneCommand implements Action {
    @Option(
            names = "--older-than",
            required = true,
            paramLabel = "TIME",
            description = "Runs that ended longer ago than this: 12h, 30d.")
    private String olderThan;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        Pruned pruned =
                new Client(console).post("/api/runs/prune", new Form().field("olderThan", olderThan), Pruned.class);
        json.print(
                console,
                pruned,
                () -> console.say("removed the evidence of " + pruned.runs().size() + " run(s)"));
        return 0;
    }
}
