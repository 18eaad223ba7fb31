package sots.replayd.run;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.Verdict;
import sots.replayd.waiting.Stopwatch;
import sots.replayd.waiting.Waiter;

/** A run that is not done: which VMs are on it, and which job each has. Guarded by the {@link Scheduler}'s lock. */
final class ActiveRun {
    private final RunLog log;
    /** The VMs that may have changed their guest for this run. */
    private final Set<Integer> engaged = new HashSet<>();

    private final Set<Integer> playing = new HashSet<>();
    private final Map<Integer, Job> jobs = new HashMap<>();
    private final Map<Integer, Integer> lastTurns = new HashMap<>();
    private final Map<Integer, String> obstacles = new TreeMap<>();
    private final Map<Integer, String> help = new TreeMap<>();
    private final Map<Integer, String> lost = new TreeMap<>();
    private final Stopwatch withoutVm = new Stopwatch();
    private int attempts;
    private volatile Report report;

    ActiveRun(RunLog log) {
        this.log = log;
        attempts = log.lastAttempt();
        report = Reports.of(log, Report.State.QUEUED, null, 0);
    }

    int id() {
        return log.folder().id();
    }

    RunLog log() {
        return log;
    }

    /** The one method that needs no lock. */
    Report report() {
        return report;
    }

    /** Engages the VM if there is work for it. Until a guest has been inspected, that is the only work. */
    boolean offer(int vm) {
        boolean wanted = log.conclusion().isEmpty()
                && !lost.containsKey(vm)
                && (log.work().isEmpty() ? engaged.isEmpty() : claim(vm).isPresent());
        if (wanted) {
            engage(vm);
        }
        return wanted;
    }

    void engage(int vm) {
        engaged.add(vm);
    }

    boolean engages(int vm) {
        return engaged.contains(vm);
    }

    /** The job that the VM has, or else the next one for it. */
    Optional<Job> claim(int vm) {
        if (log.conclusion().isPresent() || !(log.assessment().next() instanceof Assessment.Play play)) {
            return Optional.empty();
        }
        if (!jobs.containsKey(vm)) {
            // A job that names a VM is kept for it only while that VM is still at this run.
            List<Job> free = play.jobs().stream()
                    .filter(job -> jobs.values().stream().noneMatch(job::sameWorkAs))
                    .filter(job -> job.vm() == null || job.vm() == vm || !playing.contains(job.vm()))
                    .toList();
            JobChoice.among(free, vm, lastTurns.get(vm), !jobs.isEmpty()).ifPresent(job -> jobs.put(vm, job));
        }
        return Optional.ofNullable(jobs.get(vm));
    }

    void plays(int vm) {
        playing.add(vm);
        obstacles.remove(vm);
    }

    int nextAttemptNumber() {
        return ++attempts;
    }

    void attempted(Attempt attempt) {
        jobs.remove(attempt.vm());
        lastTurns.put(attempt.vm(), attempt.job().turn());
        log.add(new Event.Attempted(attempt));
    }

    /** The VM plays no more, and its job is free for another. Its guest may still have to be restored. */
    void handBack(int vm) {
        jobs.remove(vm);
        lastTurns.remove(vm);
        if (playing.remove(vm)) {
            withoutVm.restart();
        }
    }

    void leave(int vm) {
        handBack(vm);
        engaged.remove(vm);
    }

    void needsHelp(int vm, Optional<String> why) {
        why.ifPresentOrElse(text -> help.put(vm, "may need help on VM " + vm + ": " + text), () -> help.remove(vm));
    }

    void blocked(int vm, String obstacle) {
        obstacles.put(vm, obstacle);
    }

    void lose(int vm, String why, int vmsInLab) {
        lost.put(vm, why);
        obstacles.remove(vm);
        if (lost.size() == vmsInLab) {
            end(Verdict.INCOMPLETE, String.join("; ", new LinkedHashSet<>(lost.values())));
        } else {
            log.add(new Event.Noted("VM " + vm + " dropped out: " + why));
        }
    }

    boolean hasLost(int vm) {
        return lost.containsKey(vm);
    }

    void end(Verdict verdict, String reason) {
        if (log.conclusion().isEmpty()) {
            log.add(new Event.Ended(verdict, reason));
        }
    }

    /** Whether it has gone without a VM for longer than it may. A VM that is asking for the first time gets its answer. */
    boolean overdue() {
        Duration maxWait = log.request().maxWait();
        return maxWait != null
                && log.conclusion().isEmpty()
                && playing.isEmpty()
                && (engaged.isEmpty() || !obstacles.isEmpty())
                && withoutVm.past(maxWait);
    }

    /** @param holders who has each VM, for a run that has not yet had its turn to ask */
    void giveUp(String holders) {
        end(
                Verdict.INCOMPLETE,
                "gave up after "
                        + Waiter.inWords(requireNonNull(log.request().maxWait())) + " without a VM: "
                        + waitingFor().orElse(holders));
    }

    /** Brings the report up to date, and finishes the run if it has its verdict and every guest is as it was. */
    void publish() {
        if (log.conclusion().isPresent() && engaged.isEmpty()) {
            finish();
        } else if (playing.isEmpty() && !obstacles.isEmpty() && log.conclusion().isEmpty()) {
            report = Reports.of(log, Report.State.WAITING, waitingFor().orElse(null), 0);
        } else {
            report = Reports.of(
                    log,
                    engaged.isEmpty() ? Report.State.QUEUED : Report.State.RUNNING,
                    help.isEmpty() ? null : String.join("; ", help.values()),
                    Math.max(1, playing.size()));
        }
    }

    private Optional<String> waitingFor() {
        return obstacles.values().stream().reduce((a, b) -> a + "; " + b);
    }

    private void finish() {
        try {
            Divergence divergence = log.conclusion().orElseThrow().divergence();
            if (divergence != null) {
                DivergenceFiles.write(log.folder(), log.setup().orElseThrow(), divergence);
            }
            Report done = Reports.of(log, Report.State.DONE, null, 0);
            log.folder().finish(done);
            report = done;
        } catch (RuntimeException e) {
            log.add(new Event.Noted("the report could not be stored: " + FailureText.of(e)));
            report = Reports.of(log, Report.State.DONE, null, 0);
        }
    }
}
