package sots.replayd.cli.client;

import picocli.CommandLine.Command;
import sots.replayd.api.Status;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;

@Command(description = "Prints the link that logs a browser in to the dashboard. It is as secret as the token.")
public final class DashboardCommand implements Action {
    @Override
    public int run(Console console) {
        Client client = new Client(console);
        client.get("/api/status", Status.class);
        console.say(client.link(""));
        return 0;
    }
}
