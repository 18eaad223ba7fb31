package sots.replayd.server;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import sots.replayd.api.VmStatus;
import sots.replayd.attempt.Attempt;
import sots.replayd.run.Report;
import sots.replayd.scheduler.RunListener;
import sots.replayd.scheduler.Scheduler;
import sots.replayd.vm.Vms;

/** replayd's own series at {@code /actuator/prometheus}. */
class Metrics implements RunListener {
    private final MeterRegistry registry;

    Metrics(MeterRegistry registry, Scheduler scheduler, Vms vms) {
        this.registry = registry;
        Gauge.builder("replayd.queue.length", () -> scheduler.queue().size())
                .description("Runs that are not done")
                .register(registry);
        for (VmStatus machine : vms.status()) {
            for (VmStatus.Condition state : VmStatus.Condition.values()) {
                Gauge.builder(
                                "replayd.vm.state",
                                () -> vms.status().stream()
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
        registry.counter("replayd.runs", "kind", report.result().kind(), "verdict", report.standing())
                .increment();
    }
}
