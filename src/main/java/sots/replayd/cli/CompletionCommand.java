package sots.replayd.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(
        description = "Prints the completion script for bash and zsh.",
        footer = "%nExample:%n  source <(replayd completion)")
final class CompletionCommand implements Action {
    @Override
    public int run(Console console) {
        console.out().print(AutoComplete.bash("replayd", Main.commandLine("")));
        return 0;
    }
}
