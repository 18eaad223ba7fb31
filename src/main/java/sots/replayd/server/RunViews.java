package sots.replayd.server;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.RunLinks;
import sots.replayd.api.RunView;
import sots.replayd.api.RunViewMaker;
import sots.replayd.api.VmStatus;
import sots.replayd.run.LastMatch;
import sots.replayd.run.Report;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunFolder;
import sots.replayd.scheduler.RunSearch;
import sots.replayd.scheduler.Scheduler;
import sots.replayd.vm.Vms;

/** Gives a report what the rest of the daemon knows of its run. */
final class RunViews {
    private final RunContext context;
    private final Scheduler scheduler;
    private final RunSearch search;
    private final Vms vms;

    RunViews(RunContext context, Scheduler scheduler, RunSearch search, Vms vms) {
        this.context = context;
        this.scheduler = scheduler;
        this.search = search;
        this.vms = vms;
    }

    RunView whole(Report report) {
        return new RunViewMaker(new LinksOfARun(report.header().id(), expectedStarts()), false).view(report);
    }

    List<RunView> brief(List<Report> reports) {
        Map<Integer, Instant> starts = expectedStarts();
        return reports.stream()
                .map(report -> new RunViewMaker(new LinksOfARun(report.header().id(), starts), true).view(report))
                .toList();
    }

    /** Empty while every VM is down, or held with no end. */
    private Map<Integer, Instant> expectedStarts() {
        List<VmStatus> all = vms.status();
        int usable = (int) all.stream()
                .filter(vm -> vm.state() == VmStatus.Condition.IDLE || vm.state() == VmStatus.Condition.BUSY)
                .count();
        if (usable > 0) {
            return scheduler.forecast().starts(Instant.now(), usable);
        }
        List<Instant> ends = all.stream()
                .filter(vm -> vm.state() == VmStatus.Condition.HELD)
                .flatMap(vm -> Stream.ofNullable(vm.until()))
                .toList();
        return ends.isEmpty() ? Map.of() : scheduler.forecast().starts(Collections.min(ends), ends.size());
    }

    private final class LinksOfARun implements RunLinks {
        private final int id;
        private final Map<Integer, Instant> starts;

        LinksOfARun(int id, Map<Integer, Instant> starts) {
            this.id = id;
            this.starts = starts;
        }

        @Override
        public Optional<String> presentName(String chain) {
            return context.names().now(chain, id);
        }

        @Override
        public boolean pruned() {
            return RunFolder.of(context.home(), id).pruned();
        }

        @Override
        public boolean isKept() {
            return true;
        }

        @Override
        public @Nullable Integer earlierRun() {
            return search.earlierRun(id).orElse(null);
        }

        @Override
        public List<Integer> bisects() {
            return search.laterRuns(id, "bisect");
        }

        @Override
        public List<Integer> retries() {
            return search.laterRuns(id, "verify", "suite");
        }

        @Override
        public @Nullable Instant expectedStart() {
            return starts.get(id);
        }

        @Override
        public @Nullable LastMatch lastMatch(String chain, int turn) {
            return presentName(chain)
                    .flatMap(name -> search.lastMatch(id, name, turn))
                    .orElse(null);
        }
    }
}
