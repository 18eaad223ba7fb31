package sots.replayd.scheduler;

import java.util.Optional;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Runner;
import sots.replayd.attempt.RunnerFault;
import sots.replayd.attempt.Session;
import sots.replayd.attempt.SessionRequest;
import sots.replayd.plan.Verdict;
import sots.replayd.run.FailureText;
import sots.replayd.store.Refusal;
import sots.replayd.waiting.Stopped;

/** One runner's stay with one run: acquire a session, play for as long as the run has jobs for it, and release it. */
final class SessionDriver {
    private final Scheduler scheduler;
    private final Worker worker;
    private final ActiveRun run;
    private final Patience patience;
    private final Runner runner;
    private final RunnerHealth health;
    private boolean runnerAnswered;

    SessionDriver(Scheduler scheduler, Worker worker, ActiveRun run, Patience patience) {
        this.scheduler = scheduler;
        this.worker = worker;
        this.run = run;
        this.patience = patience;
        runner = worker.runner();
        health = worker.health();
    }

    void drive() {
        try {
            try {
                acquireAndPlay();
            } catch (RunnerFault e) {
                runnerFailed(e);
            }
        } catch (Stopped e) {
            health.outageEnded();
        } catch (RuntimeException e) {
            boolean refused = e instanceof Refusal && run.state().attempts().isEmpty();
            run.end(refused ? Verdict.REFUSED : Verdict.INCOMPLETE, FailureText.of(e));
        }
    }

    private void acquireAndPlay() {
        // A cancel that came just before the worker could be stopped has stopped nothing.
        if (run.state().conclusion().isPresent()) {
            return;
        }
        Runner.Acquisition answer = runner.acquire(request());
        runnerAnswered = true;
        health.answered();
        if (answer instanceof Runner.HeldByAnother held) {
            health.outageEnded();
            standBy(runner.name() + " is held by " + held.holder());
            return;
        }
        Session session = ((Runner.Acquired) answer).session();
        try {
            run.assignments().acquired(runner.id());
            scheduler.active().forEach(other -> other.assignments().unblocked(runner.id()));
            session.checkReachable();
            run.log().inspect(runner.name(), session);
            play(session);
        } finally {
            worker.stopSwitch().forbid();
            run.restoring(runner.id());
            release(session);
        }
    }

    private void play(Session session) {
        for (Optional<Assignments.NumberedJob> next = nextJob(); next.isPresent(); next = nextJob()) {
            Attempt attempt = session.play(
                    next.get().number(), next.get().job(), run.state().history().recentAttempts());
            health.after(attempt);
            run.attempted(attempt);
            if (attempt.outcome() instanceof Attempt.Failed failed && failed.cause() == Attempt.Cause.LAB) {
                // This throws while the lab is out, so that an outage costs one attempt and not all that a turn has.
                session.checkReachable();
            } else {
                health.outageEnded();
            }
        }
    }

    private Optional<Assignments.NumberedJob> nextJob() {
        return scheduler.workers().mayWork(worker, run) && !worker.hasChores()
                ? run.nextJob(runner.id())
                : Optional.empty();
    }

    private void release(Session session) {
        releaseThroughOutage(session).ifPresent(problem -> {
            String notice =
                    runner.name() + " could not be restored: " + problem + ". The daemon tries again until it can";
            health.trouble(notice);
            run.note(notice);
        });
    }

    /** Returns why the runner is not restored, if it is not. */
    private Optional<String> releaseThroughOutage(Session session) {
        // A release may work while playing still does not, so it ends no outage that began before it.
        boolean outBefore = health.inOutage();
        while (true) {
            try {
                Optional<String> problem = session.release();
                if (!outBefore) {
                    health.outageEnded();
                }
                return problem;
            } catch (RunnerFault e) {
                if (e.isLasting() || scheduler.closing() || health.outTooLong()) {
                    return Optional.of(String.valueOf(e.getMessage()));
                }
                worker.stopSwitch().pause(patience.betweenTries());
            }
        }
    }

    /** A runner that is out when a run begins is reported at once. One that goes out later is waited for. */
    private void runnerFailed(RunnerFault fault) {
        String why = runner.explain(fault);
        health.trouble(why);
        boolean outFromTheStart = !runnerAnswered
                && !health.inOutage()
                && run.state().history().recentAttempts().isEmpty();
        if (fault.isLasting() || outFromTheStart || health.outTooLong()) {
            health.outageEnded();
            health.unreachable();
            run.lost(runner, why, scheduler.workers().size());
        } else {
            standBy(why);
        }
    }

    private void standBy(String obstacle) {
        run.blocked(runner.id(), obstacle);
        worker.stopSwitch().pause(patience.betweenTries());
    }

    private SessionRequest request() {
        String label = run.state().request().label();
        return new SessionRequest(
                run.id(),
                "run " + run.id() + (label == null ? "" : " (" + label + ")"),
                run.log().saves(),
                run.state().folder().path(),
                run::note,
                why -> run.needsHelp(runner.id(), why.map(text -> "may need help on " + runner.name() + ": " + text)));
    }
}
