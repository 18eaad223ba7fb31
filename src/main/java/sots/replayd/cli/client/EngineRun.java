package sots.replayd.cli.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import sots.replayd.api.RunLinks;
import sots.replayd.api.RunView;
import sots.replayd.api.RunViewMaker;
import sots.replayd.api.VmStatus;
import sots.replayd.chain.Chains;
import sots.replayd.engine.EngineCommand;
import sots.replayd.engine.EngineRunner;
import sots.replayd.plan.Verdict;
import sots.replayd.run.Evidence;
import sots.replayd.run.Intake;
import sots.replayd.run.Report;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunFolder;
import sots.replayd.run.Submission;
import sots.replayd.run.VerifyRequest;
import sots.replayd.save.SaveReader;
import sots.replayd.scheduler.Patience;
import sots.replayd.scheduler.RunListener;
import sots.replayd.scheduler.Scheduler;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Home;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** The verify of an engine, in this process. It has the daemon's scheduler and plans, and a home of its own that goes with it. */
final class EngineRun implements RunSource, AutoCloseable {
    private final Home scratch;
    private final RunContext context;
    private final Scheduler scheduler;
    private final Thread onSignal = new Thread(this::end, "shutdown");
    private int id;

    EngineRun(Home home, SaveReader reader, EngineCommand command, int jobs) {
        try {
            scratch = new Home(Files.createTempDirectory("replayd-engine").toAbsolutePath());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder: " + UserFiles.why(e), e);
        }
        context = new RunContext(scratch, reader, new Chains(home.chains(), reader).orPaths(), null, jobs);
        List<EngineRunner> runners = IntStream.rangeClosed(1, jobs)
                .mapToObj(job -> new EngineRunner(job, command))
                .toList();
        // An engine's runner is never held and never out, so neither time is ever waited.
        scheduler = new Scheduler(context, runners, new Patience(Duration.ofMinutes(1), Duration.ofSeconds(1)));
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    RunView start(VerifyRequest request, Submission submission) {
        scheduler.start(new RunListener() {});
        RunView queued = RunView.of(scheduler.runs().submit(request.check(new Intake(context, submission))));
        id = queued.id();
        return queued;
    }

    @Override
    public RunView run(boolean brief) {
        Report report = scheduler.runs().report(id);
        report.done().filter(done -> done.verdict() == Verdict.REFUSED).ifPresent(done -> {
            throw new Refusal(done.reason());
        });
        return new RunViewMaker(RunLinks.NONE, brief).view(report);
    }

    @Override
    public List<VmStatus> vms() {
        return List.of();
    }

    @Override
    public Duration betweenLooks() {
        return Duration.ofMillis(40);
    }

    @Override
    public void copyEvidence(EvidenceFolder folder, boolean all) {
        RunFolder run = scheduler.runs().folder(id);
        folder.copy(
                run.path(),
                all ? Evidence.all(run) : Evidence.brief(run, scheduler.runs().report(id)));
    }

    @Override
    public void close() {
        end();
        Runtime.getRuntime().removeShutdownHook(onSignal);
    }

    private synchronized void end() {
        scheduler.close();
        AtomicFiles.deleteTree(scratch.root());
    }
}
