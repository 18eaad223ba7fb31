package sots.replayd.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sots.replayd.api.Holding;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.Verdict;

/** What {@code hold} and {@code release} share. */
final class HoldOptions {
    @Option(names = "--vm", paramLabel = "ID", description = "Only this VM. Default: all.")
    private @Nullable Integer vm;

    @Mixin
    private OwnerOption owner;

    @Mixin
    private JsonOption json;

    int send(Console console, String path, Form form, String otherwise) {
        Holding holding =
                new Client(console).post(path, form.field("name", owner.name).field("vm", vm), Holding.class);
        json.print(console, holding, () -> holding.vms().forEach(status -> StatusCommand.print(console, status)));
        if (!holding.ok()) {
            console.complain(otherwise);
        }
        return holding.ok() ? 0 : Verdict.INCOMPLETE.exitCode();
    }
}
