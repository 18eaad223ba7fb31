package sots.replayd.cli.client;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.store.Refusal;

@Command(
        description = {
            "Plays turns and records their roots as a chain.",
            "What is not given of the build is taken from the guest, or with --extend from the chain."
        },
        footer =
                "%nExamples:%n  replayd record main --seed turn1.sav --turns 50%n  replayd record main --extend --turns 25%n  replayd record main2 --like main --shim binkw32.dll")
public final class RecordCommand implements Action {
    @Parameters(paramLabel = "CHAIN")
    private String chain;

    @Option(names = "--seed", paramLabel = "SAVE", description = "The save to begin from.")
    private @Nullable Path seed;

    @Option(names = "--extend", description = "Go on from the chain's last save.")
    private boolean extend;

    @Option(
            names = "--like",
            paramLabel = "OLD",
            description = "Play that chain's seed and length, with its shim.cfg, and say where the two part.")
    private @Nullable String like;

    @Option(names = "--turns", paramLabel = "N", description = "How many turns to play.")
    private @Nullable Integer turns;

    @Mixin
    private ShimOptions shim;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        if (turns == null && like == null) {
            throw new Refusal("say how many turns to play, with --turns N");
        }
        return start.startAndFollow(
                console,
                Client.chainPath(chain) + "/record",
                shim.form()
                        .file("seed", seed)
                        .field("extend", extend)
                        .field("like", like)
                        .field("turns", turns));
    }
}
