package sots.replayd.cli.client;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.api.RunView;
import sots.replayd.api.Status;
import sots.replayd.api.VmStatus;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.lab.lease.Holder;
import sots.replayd.store.Refusal;
import sots.replayd.waiting.Waiter;

@Command(description = "Shows the VMs, the queue and the latest runs, or one run's report.")
public final class StatusCommand implements Action {
    @Parameters(paramLabel = "RUN", arity = "0..1")
    private @Nullable Integer run;

    @Option(names = "--print-rules", description = "Print only the rules that would accept the run's differences.")
    private boolean printRules;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        if (printRules && (run == null || json.on)) {
            throw new Refusal("--print-rules takes a run, and prints YAML, not JSON");
        }
        Client client = new Client(console);
        if (run != null) {
            RunView report = client.get("/api/runs/" + run, RunView.class);
            if (printRules) {
                report.rulesToAccept().lines().forEach(console::say);
            } else {
                json.print(console, report, () -> ReportText.print(console, report));
            }
            return 0;
        }
        Status status = client.get("/api/status", Status.class);
        json.print(console, status, () -> {
            status.vms().forEach(vm -> print(console, vm));
            status.queue().forEach(queued -> console.say(ReportText.heading(queued)));
            Stream.of(client.get("/api/runs?limit=5&state=done", RunView[].class))
                    .forEach(latest -> console.say(ReportText.heading(latest)));
        });
        return 0;
    }

    static void print(Console console, VmStatus vm) {
        Long left = vm.estimateSeconds();
        console.say("VM " + vm.id() + "  " + vm.state()
                + (vm.holder() == null ? "" : "  " + new Holder(vm.holder(), vm.since()))
                + (vm.until() == null ? "" : " until " + vm.until().truncatedTo(ChronoUnit.SECONDS))
                + (vm.turn() == null ? "" : "  turn " + vm.turn())
                + (vm.step() == null ? "" : "  " + vm.step())
                + (left == null ? "" : "  about " + Waiter.inWords(Duration.ofSeconds(Math.max(1, left))) + " left"));
        if (vm.help() != null) {
            console.say("  may need help: " + vm.help());
        }
        if (vm.notice() != null) {
            console.say("  " + vm.notice());
        }
    }
}
