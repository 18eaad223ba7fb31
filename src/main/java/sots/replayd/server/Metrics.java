package sots.replayd.server;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import sots.replayd.attempt.Attempt;
import sots.replayd.lab.LabSettings;
import sots.replayd.run.Report;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunListener;
import sots.replayd.run.Scheduler;
import sots.replayd.run.VmStatus;

/** replayd's own series at {@code /actuator/prometheus}. */
class Metrics implements RunListener {
    private final MeterRegistry registry;

    Metrics(MeterRegistry registry, Scheduler scheduler, RunContext context) {
        this.registry = registry;
        Gauge.builder("replayd.queue.length", () -> scheduler.queue().size())
                .description("Runs that are not done")
                .register(registry);
        for (LabSettings.Machine machine : context.lab().vms()) {
            for (VmStatus.Condition state : VmStatus.Condition.values()) {
                Gauge.builder(
                                "replayd.vm.state",
                                () -> scheduler.crew().status().stream()
                                        .filter(vm -> vm.id() == machine.id() && vm.state() == state)
                                        .count())
                        .tags("vm", String.valueOf(machine.id()), "state", state.toString())
                        .register(registry);
            }
        }
    }

    @Override
    public void attempted(Attempt attempt) {
        String outcome = attempt.outcome() instanceof Attempt.Failed failed
                ? failed.cause().name().toLowerCase(Locale.ROOT)
                : "played";
        registry.timer("replayd.attempts", "vm", String.valueOf(attempt.vm()), "outcome", outcome)
                .record(attempt.millis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void finished(Report report) {
        registry.counter("replayd.runs", "kind", report.kind(), "verdict", String.valueOf(report.verdict()))
                .increment();
    }
}
