package sots.replayd.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.ApiLimits;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.store.Refusal;

@Command(
        description = "Lists runs, the newest first.",
        footer = "%nExample:%n  replayd runs --chain main --owner kim --verdict DIVERGED")
public final class RunsCommand implements Action {
    @Option(names = "--chain", paramLabel = "CHAIN", description = "Only the runs of this chain.")
    private @Nullable String chain;

    @Option(names = "--label", paramLabel = "TEXT", description = "Only those whose label contains this.")
    private @Nullable String label;

    @Option(names = "--owner", paramLabel = "NAME", description = "Only those of this owner.")
    private @Nullable String owner;

    @Option(names = "--verdict", paramLabel = "VERDICT", description = "Only those with this verdict. May be repeated.")
    private List<String> verdicts = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "At most this many. Default: 20.")
    private int limit = 20;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        if (limit < 1) {
            throw new Refusal("--limit must be at least 1");
        }
        List<RunView> found = oneMoreThanTheLimit(new Client(console));
        List<RunView> runs = found.stream().limit(limit).toList();
        json.print(console, runs, () -> runs.forEach(run -> console.say(ReportText.listed(run))));
        if (runs.isEmpty()) {
            console.err().println("no run was found");
        } else if (found.size() > limit) {
            console.err().println("there are older ones; raise --limit to see them");
        }
        return 0;
    }

    private List<RunView> oneMoreThanTheLimit(Client client) {
        String filter = parameter("chain", chain)
                + parameter("label", label)
                + parameter("owner", owner)
                + verdicts.stream()
                        .map(verdict -> parameter("verdict", verdict))
                        .collect(Collectors.joining());
        List<RunView> found = new ArrayList<>();
        while (found.size() <= limit) {
            long size = Math.min(ApiLimits.RUNS_ON_A_PAGE, limit + 1L - found.size());
            RunView[] page = client.get(
                    "/api/runs?limit=" + size + filter
                            + (found.isEmpty()
                                    ? ""
                                    : "&before=" + found.getLast().id()),
                    RunView[].class);
            found.addAll(List.of(page));
            if (page.length < size) {
                break;
            }
        }
        return found;
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
