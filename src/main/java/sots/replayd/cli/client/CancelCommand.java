package sots.replayd.cli.client;

import java.io.PrintWriter;
import java.io.Writer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;

@Command(description = "Stops a run, and waits until its guest is restored.")
public final class CancelCommand implements Action {
    @Parameters(paramLabel = "RUN")
    private int run;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        Client client = new Client(console);
        RunView stopping = client.post("/api/runs/" + run + "/cancel", new Form(), RunView.class);
        RunView done = new Follower(console, new DaemonRun(client, run), new PrintWriter(Writer.nullWriter()))
                .untilDone(stopping);
        json.print(console, done, () -> ReportText.print(console, done));
        return 0;
    }
}
