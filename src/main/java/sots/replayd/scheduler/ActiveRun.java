package sots.replayd.scheduler;

import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Runner;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Report;
import sots.replayd.run.Reports;
import sots.replayd.run.RunLog;
import sots.replayd.run.RunState;
import sots.replayd.run.RunStatus;

/**
 * A run that is not done. Each change is first written to its log, then entered in its {@link Assignments}, and then
 * told to the scheduler, with no lock held from one of those steps to the next.
 */
final class ActiveRun {
    private final RunLog log;
    private final Assignments assignments;
    private final Scheduler scheduler;

    ActiveRun(RunLog log, Scheduler scheduler) {
        this.log = log;
        this.scheduler = scheduler;
        assignments = new Assignments(log::state);
    }

    int id() {
        return state().folder().id();
    }

    RunLog log() {
        return log;
    }

    Assignments assignments() {
        return assignments;
    }

    RunState state() {
        return assignments.snapshot().state();
    }

    RunStatus status() {
        return assignments.snapshot().status();
    }

    Report report() {
        Assignments.Snapshot now = assignments.snapshot();
        return Reports.of(now.state(), now.status());
    }

    Optional<Assignments.NumberedJob> nextJob(int runner) {
        Optional<Assignments.NumberedJob> job = assignments.nextJob(runner);
        changed();
        return job;
    }

    void attempted(Attempt attempt) {
        scheduler.listener().attempted(attempt);
        scheduler.forecast().attempted(attempt);
        log.attempted(attempt);
        assignments.attempted(attempt);
        changed();
    }

    void needsHelp(int runner, Optional<String> why) {
        if (assignments.needsHelp(runner, why)) {
            scheduler.listener().needsHelp(report());
        }
    }

    void restoring(int runner) {
        assignments.restoring(runner);
        logged();
    }

    void blocked(int runner, String obstacle) {
        assignments.blocked(runner, obstacle);
        changed();
    }

    void lost(Runner runner, String why, int runners) {
        if (runners > 1) {
            log.note(runner.name() + " dropped out: " + why);
        }
        assignments.lost(runner.id(), why, runners).ifPresent(reasons -> log.end(Verdict.INCOMPLETE, reasons));
        logged();
    }

    void left(int runner) {
        assignments.left(runner);
        changed();
    }

    void note(String text) {
        log.note(text);
        logged();
    }

    void end(Verdict verdict, String reason) {
        log.end(verdict, reason);
        logged();
    }

    void logged() {
        assignments.logged();
        changed();
    }

    private void changed() {
        if (state().conclusion().isPresent()) {
            scheduler.workers().stopWorkOn(this);
        }
        if (assignments.beginFinishing()) {
            scheduler.finished(this, log.finish());
        }
        scheduler.wake();
    }
}
