package sots.replayd.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.checksum.Edits;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.UserFiles;

@Command(
        description = "Plays one turn of the simulated game, as a standalone engine would.",
        footer = "%nExample:%n  replayd verify main --engine 'replayd sim-turn {input} {output}'")
final class SimTurnCommand implements Action {
    @Parameters(index = "0", paramLabel = "INPUT")
    private Path input;

    @Parameters(index = "1", paramLabel = "OUTPUT")
    private Path output;

    @Option(
            names = "--bug",
            paramLabel = "TURN=PATH",
            description = "Add 1 to the integer at that path when that turn is written.")
    private Map<Integer, String> bugs = new HashMap<>();

    @Override
    public int run(Console console) {
        Save before = SaveReader.standard().readWithoutAudit(input.toString(), UserFiles.read(input, 256L << 20));
        // Like any program but the game, it writes what a loaded save holds. That differs from an autosave where the
        // resave mask says.
        Save after = Rules.load(Rules.play(Rules.load(before), Rules.STOCK_CONTROL_WORD, 0));
        String bug = bugs.get(after.turn());
        AtomicFiles.write(
                output,
                SaveWriter.gzip(bug == null ? after : Edits.leaf(after, bug, leaf -> leaf.withInt(leaf.asInt() + 1))));
        return 0;
    }
}
