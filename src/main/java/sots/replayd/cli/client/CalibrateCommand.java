package sots.replayd.cli.client;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = "Learns this lab's screens by playing two turns.",
        footer = "%nExample:%n  replayd calibrate --seed turn1.sav")
public final class CalibrateCommand implements Action {
    @Option(names = "--seed", required = true, paramLabel = "SAVE", description = "The save to play from.")
    private Path seed;

    @Option(names = "--unattended", description = "Find the screens without an operator. Needs recipe.points.save-row.")
    private boolean unattended;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        start.follow.check(console);
        RunView queued = start.start(
                console, "/api/calibrate", new Form().file("seed", seed).field("unattended", unattended));
        if (!unattended) {
            console.err()
                    .println("Confirm each screen at "
                            + new Client(console).linkFor("#/runs/" + queued.id(), console.terminal()));
        }
        return start.follow.follow(console, queued);
    }
}
