package sots.replayd.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.TestLab;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainNames;
import sots.replayd.chain.Chains;
import sots.replayd.checksum.Policy;
import sots.replayd.lab.LabFault;
import sots.replayd.plan.Verdict;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.run.Intake;
import sots.replayd.run.Report;
import sots.replayd.run.Request;
import sots.replayd.run.RunContext;
import sots.replayd.run.RunStatus;
import sots.replayd.run.VerifySpec;
import sots.replayd.save.SaveReader;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Home;
import sots.replayd.store.Json;

/** The queue on fake runners, with verifies of turns 2 to 5. */
@Timeout(60)
class SchedulerTest {
    private final LabFault noRoute = new LabFault(LabFault.Severity.PASSING, "no route");

    @TempDir
    Path folder;

    private final FakeRunner first = new FakeRunner(1);
    private final FakeRunner second = new FakeRunner(2);
    private Duration outage = Duration.ofMinutes(1);
    private Scheduler scheduler;

    @BeforeEach
    void writeChain() {
        List<Chain.Entry> turns = IntStream.rangeClosed(1, 5)
                .mapToObj(turn ->
                        new Chain.Entry(turn, FakeRunner.root(turn), Map.of(), FakeRunner.save(turn), null, null, null))
                .toList();
        new Chains(new Home(folder).chains(), SaveReader.standard())
                .named("main")
                .write(Chain.of(Policy.STRICT, "reader", null, turns));
    }

    @AfterEach
    void stop() {
        scheduler.close();
    }

    private void start(FakeRunner... runners) {
        scheduler = new Scheduler(
                new RunContext(
                        new Home(folder),
                        SaveReader.standard(),
                        new Chains(new Home(folder).chains(), SaveReader.standard()),
                        null,
                        runners.length),
                List.of(runners),
                new Patience(outage, Duration.ofMillis(1)));
        scheduler.start(new RunListener() {});
    }

    private int submit(Duration maxWait) {
        VerifyOptions options = Json.MAPPER.readValue(
                "{\"strict\":false,\"continuous\":false,\"requiredHooks\":[]}", VerifyOptions.class);
        VerifySpec spec = new VerifySpec(
                "main", FakeRunner.save(0), ShimConfig.EMPTY.with("hooks", "off"), 2, 4, options, null, null, null);
        return scheduler
                .runs()
                .submit(new Intake.CheckedRequest(
                        new Request(Request.FORMAT, Instant.now(), null, null, maxWait, false, spec, List.of()),
                        List.of(),
                        0))
                .header()
                .id();
    }

    private int submit() {
        return submit(null);
    }

    private Report report(int run) {
        return scheduler.runs().report(run);
    }

    private RunStatus.Done done(int run) {
        TestLab.await("run " + run, () -> report(run).done().isPresent());
        return report(run).done().orElseThrow();
    }

    private int submitAndHangAt(int turn) {
        first.hangsAt = playing -> playing == turn;
        int run = submit();
        TestLab.await("turn " + turn, () -> first.calls.contains("play " + run + " turn " + turn));
        return run;
    }

    @Test
    void runsArePlayedOldestFirstEachInOneSession() {
        start(first);
        int older = submitAndHangAt(2);
        int newer = submit();
        assertThat(report(newer).status()).isInstanceOf(RunStatus.Queued.class);
        first.hangsAt = turn -> false;

        assertThat(List.of(done(older).verdict(), done(newer).verdict())).containsOnly(Verdict.MATCH);
        assertThat(first.calls)
                .filteredOn(call -> !call.startsWith("play"))
                .containsExactly("acquire 1", "release 1", "acquire 2", "release 2");
    }

    @Test
    void runnersShareTheTurnsAndNoneIsPlayedTwice() {
        start(first, second);
        first.hangsAt = turn -> second.calls.stream().noneMatch(call -> call.startsWith("play"));
        second.hangsAt = turn -> first.calls.stream().noneMatch(call -> call.startsWith("play"));
        int run = submit();

        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(report(run).header().turns())
                .extracting(Report.CountedTurn::vm)
                .contains(1, 2);
        assertThat(scheduler.runs().attempts(run))
                .extracting(attempt -> attempt.job().turn())
                .containsExactlyInAnyOrder(2, 3, 4, 5);
    }

    @Test
    void aCancelledRunIsDoneOnlyOnceItsRunnerIsReleasedAndAResumeKeepsItsTurns() {
        CompletableFuture<Void> mayRelease = new CompletableFuture<>();
        first.beforeRelease = mayRelease::join;
        start(first);
        int run = submitAndHangAt(4);

        assertThat(scheduler.runs().cancel(run).status()).isInstanceOf(RunStatus.Running.class);
        scheduler.runs().cancel(run);
        mayRelease.complete(null);
        assertThat(done(run).reason()).isEqualTo("cancelled");
        assertThat(first.calls).endsWith("release 1");

        first.hangsAt = turn -> false;
        scheduler.runs().resume(run);
        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(first.calls).containsOnlyOnce("play 1 turn 3");
    }

    @Test
    void aRunWaitsForAHeldRunnerAndNamesTheHolder() {
        first.heldBy = "lane M";
        start(first);
        int patient = submit();
        TestLab.await(
                "the wait", () -> report(patient).status().equals(new RunStatus.Waiting("runner 1 is held by lane M")));

        assertThat(done(submit(Duration.ZERO)).reason())
                .isEqualTo("gave up after 0 ms without a VM: runner 1 is held by lane M");
        first.heldBy = null;
        assertThat(done(patient).verdict()).isEqualTo(Verdict.MATCH);
    }

    @Test
    void aRunnerThatIsOutFromTheStartEndsTheRunAtOnce() {
        first.out = noRoute;
        start(first);

        assertThat(done(submit()))
                .extracting(RunStatus.Done::verdict, RunStatus.Done::reason)
                .containsExactly(Verdict.INCOMPLETE, "no route");
        assertThat(scheduler.workers().status(first).down()).isTrue();
    }

    @Test
    void anOutageThatPassesCostsOneAttempt() {
        AtomicInteger releases = new AtomicInteger();
        first.beforeTurn = turn -> first.out = turn == 3 && releases.get() == 0 ? noRoute : null;
        first.beforeRelease = () -> first.out = releases.incrementAndGet() < 20 ? noRoute : null;
        start(first);
        int run = submit();

        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(report(run).header().retried()).hasSize(1);
    }

    @Test
    void anOutageThatLastsLeavesTheTurnsToAnotherRunner() {
        outage = Duration.ofMillis(20);
        first.beforeTurn = turn -> first.out = noRoute;
        second.hangsAt = turn -> !scheduler.workers().status(first).down();
        start(first, second);
        int run = submit();

        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(report(run).header().turns())
                .extracting(Report.CountedTurn::vm)
                .containsOnly(2);
        assertThat(report(run).header().notes())
                .anyMatch(note -> note.startsWith("runner 1 could not be restored: no route"))
                .contains("runner 1 dropped out: no route");
    }

    @Test
    void anUrgentChoreStopsTheAttemptAndComesAfterTheRelease() {
        start(first);
        int run = submitAndHangAt(3);

        scheduler
                .workers()
                .atOnce(first, () -> {
                    first.hangsAt = turn -> false;
                    return first.calls.add("chore");
                })
                .join();

        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(first.calls).containsSequence("play 1 turn 3", "release 1", "chore", "acquire 1", "play 1 turn 3");
        assertThat(report(run).header().retried()).isEmpty();
    }

    @Test
    void theNextSchedulerGoesOnWithAnUnfinishedRun() {
        start(first);
        int run = submitAndHangAt(4);
        scheduler.close();
        assertThat(first.calls).endsWith("release 1");

        start(second);

        assertThat(done(run).verdict()).isEqualTo(Verdict.MATCH);
        assertThat(second.calls).containsExactly("acquire 1", "play 1 turn 4", "play 1 turn 5", "release 1");
        assertThat(report(run).header().notes()).contains("runner 2 has recovered");
    }

    @Test
    void aRunWhoseLogIsBusyHoldsUpNeitherTheStatusNorAnotherRun() {
        start(first, second);
        second.heldBy = "lane M";
        int slow = submitAndHangAt(5);
        synchronized (scheduler.run(slow).orElseThrow().log()) {
            first.hangsAt = turn -> false;
            second.heldBy = null;

            assertThat(done(submit()).verdict()).isEqualTo(Verdict.MATCH);
            assertThat(scheduler.queue())
                    .singleElement()
                    .extracting(report -> report.header().turns().size())
                    .isEqualTo(3);
        }
        assertThat(done(slow).verdict()).isEqualTo(Verdict.MATCH);
    }

    @Test
    void anErrorInARunnerEndsItsRunAndNotItsThread() {
        first.beforeTurn = turn -> {
            throw new OutOfMemoryError("a huge save");
        };
        start(first);
        assertThat(done(submit()).reason()).contains("a huge save");

        first.beforeTurn = turn -> {};
        assertThat(done(submit()).verdict()).isEqualTo(Verdict.MATCH);
    }

    @Test
    void aRequestIsRefusedIfAChainWasRenamedWhileItWasChecked() {
        new ChainNames(new Home(folder)).taken("other", 0);
        start(first);

        assertThatThrownBy(this::submit).hasMessageContaining("send it again");
    }
}
