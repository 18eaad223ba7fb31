package sots.replayd.cli.client;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.api.CoverageView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.store.Home;

@Command(
        description = "Says which hooks the chains call, and which fields they change.",
        footer = "%nExample:%n  replayd coverage early late --run 41 --fields /Sim/players")
public final class CoverageCommand implements Action {
    @Parameters(paramLabel = "CHAIN", arity = "1..*")
    private List<String> chains = new ArrayList<>();

    @Option(names = "--run", paramLabel = "RUN", description = "Also say how this verify or recording set each hook.")
    private @Nullable Integer run;

    @Option(names = "--each-turn", description = "List the hooks of each turn.")
    private boolean eachTurn;

    @Option(
            names = "--fields",
            paramLabel = "PATH",
            description = "List the fields of a subsystem, or those whose path starts so; / lists all.")
    private @Nullable String fields;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        String query = chains.stream()
                .map(name -> "chain=" + Home.checkedName("chain", name))
                .collect(joining("&"));
        CoverageView coverage = new Client(console)
                .get("/api/coverage?" + query + (run == null ? "" : "&run=" + run), CoverageView.class);
        json.print(console, coverage, () -> new CoverageText(console, coverage).print(eachTurn, fields));
        return 0;
    }
}
