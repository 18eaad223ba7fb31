package sots.replayd.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sots.replayd.api.RunView;
import sots.replayd.cli.client.Client;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.plan.Verdict;
import sots.replayd.server.Daemon;
import sots.replayd.sim.SimLab;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;
import sots.replayd.store.ShellWords;
import sots.replayd.store.UserFiles;

@Command(
        description =
                "Starts a simulated lab and a daemon, records a chain, verifies a good build, catches a bad one, names its hook, and verifies an engine.")
final class DemoCommand implements Action {
    private static final String LEAF = "/Sim/players/Player[32 \"Fane Lao\"]/Maint";
    private static final int ENGINE_TURNS = 10;
    private static final String CULPRIT = "Fleet::Move";
    private static final List<String> HOOKS =
            List.of("TechTree::ProcessResearch", CULPRIT, "Player::CollectIncome", "System::Repair");

    @Option(names = "--turns", paramLabel = "N", description = "How many turns to record. Default: ${DEFAULT-VALUE}.")
    private int turns = 50;

    @Option(names = "--keep", description = "Keep the folder with the lab, the chain and the evidence.")
    private boolean keep;

    private final Deque<Runnable> cleanUp = new ArrayDeque<>();

    @Override
    public int run(Console caller) {
        System.setProperty("replayd.log", "WARN");
        Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp, "shutdown"));
        try {
            Path folder = Files.createTempDirectory("replayd-demo");
            remember(() -> {
                if (keep) {
                    caller.say("kept: " + folder);
                } else {
                    AtomicFiles.deleteTree(folder);
                }
            });
            // Only this home: the caller's REPLAYD_URL may name a real lab's daemon.
            Console console = caller.inHome(folder.resolve("home"));
            console.say("This is a SIMULATED lab. Nothing below comes from the real game.");
            SimLab lab = SimLab.start(folder.resolve("lab"), SimSettings.defaults());
            remember(lab::close);
            remember(Daemon.start(console.home(), lab.config(), "127.0.0.1", 0)::close);
            boolean passed = play(console, folder);
            console.say("");
            console.say(
                    passed
                            ? "The demo passed, on the simulated lab."
                            : "The demo FAILED: the last command did not end as it should have.");
            return passed ? 0 : Verdict.INCOMPLETE.exitCode();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot set up the demo: " + UserFiles.why(e), e);
        } finally {
            cleanUp();
        }
    }

    private boolean play(Console console, Path folder) throws IOException {
        int badTurn = Math.min(37, turns + 1);
        Path seed = folder.resolve("turn1.sav");
        try (InputStream bundled = requireNonNull(DemoCommand.class.getResourceAsStream("/demo/turn1.sav"))) {
            Files.copy(bundled, seed);
        }
        Path cfg = Files.writeString(folder.resolve("shim.cfg"), "hooks=replace\n");
        Path good = folder.resolve("good.dll");
        Path bad = folder.resolve("bad.dll");
        Json.write(good, Map.of("build", "good", "hooks", HOOKS));
        Json.write(
                bad,
                Map.of(
                        "build",
                        "bad",
                        "hooks",
                        HOOKS,
                        "bugs",
                        List.of(Map.of("hooks", List.of(CULPRIT), "turn", badTurn, "path", LEAF, "add", 1))));
        Predicate<RunView> caught = run -> run.divergence() != null
                && run.divergence().turn() == badTurn
                && run.divergence().differences().stream()
                        .anyMatch(leaf -> leaf.path().equals(LEAF));
        return step(console, Verdict.CALIBRATED, run -> true, "calibrate", "--seed", seed, "--unattended")
                && step(
                        console,
                        Verdict.RECORDED,
                        run -> run.turnsDone() == turns,
                        "record",
                        "demo",
                        "--seed",
                        seed,
                        "--turns",
                        turns)
                && step(
                        console,
                        Verdict.MATCH,
                        run -> run.turnsDone() == turns,
                        "verify",
                        "demo",
                        "--shim",
                        good,
                        "--shim-cfg",
                        cfg)
                && step(console, Verdict.DIVERGED, caught, "verify", "demo", "--shim", bad, "--shim-cfg", cfg)
                && step(
                        console,
                        Verdict.DIVERGED,
                        run -> List.of(CULPRIT).equals(run.culpritHooks()),
                        "bisect",
                        latest(console).id())
                && verifyEngine(console, folder);
    }

    /** Each turn starts a JVM, so a few turns have to do. */
    private boolean verifyEngine(Console console, Path folder) throws IOException {
        Path engine = Files.writeString(
                folder.resolve("engine"),
                "#!/bin/sh\nexec "
                        + ShellWords.of(
                                Path.of(System.getProperty("java.home"), "bin/java"),
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName(),
                                "sim-turn")
                        + " \"$@\"\n");
        String[] arguments = {
            "verify",
            "demo",
            "--turns",
            "2.." + Math.min(turns + 1, ENGINE_TURNS + 1),
            "--engine",
            "sh \"" + engine + "\" {input} {output}"
        };
        console.say("");
        console.say("$ replayd " + ShellWords.of((Object[]) arguments));
        return Main.run(console, arguments) == Verdict.MATCH.exitCode();
    }

    private static boolean step(Console console, Verdict verdict, Predicate<RunView> check, Object... words) {
        String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
        console.say("");
        console.say("$ replayd " + String.join(" ", arguments));
        if (Main.run(console, arguments) != verdict.exitCode()) {
            return false;
        }
        RunView run = latest(console);
        return run.verdict() == verdict && check.test(run);
    }

    private static RunView latest(Console console) {
        Client client = new Client(console);
        return client.get("/api/runs/" + client.get("/api/runs?limit=1", RunView[].class)[0].id(), RunView.class);
    }

    private synchronized void remember(Runnable step) {
        cleanUp.push(step);
    }

    private synchronized void cleanUp() {
        while (!cleanUp.isEmpty()) {
            cleanUp.pop().run();
        }
    }
}
