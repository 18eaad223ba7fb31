package sots.replayd.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sots.replayd.Lessons;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.DivergenceView;
import sots.replayd.api.RunView;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.shim.Suspect;
import sots.replayd.sim.Fault;
import sots.replayd.sim.HelperKind;
import sots.replayd.sim.Quirk;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Json;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;
import sots.replayd.waiting.TimedOut;

/**
 * Plays good and bad builds under every random fault, and counts what must never happen. The arguments are the number
 * of turns and the seed. A lab's builds and faults follow from its seed; the timing, and so which VM meets which
 * fault, does not.
 */
public final class Campaign {
    private static final List<String> HOOKS = List.of(TestLab.RESEARCH, TestLab.MOVE);
    private static final String DEFAULT_WAY = "--reload=false";
    private static final int LABS_AT_ONCE = 6;

    public final Queue<String> wrong = new ConcurrentLinkedQueue<>();
    public final Queue<String> unfinished = new ConcurrentLinkedQueue<>();
    public final Map<Fault, Integer> struck = new ConcurrentSkipListMap<>();
    public final AtomicInteger runs = new AtomicInteger();
    public final AtomicInteger turns = new AtomicInteger();
    public final AtomicInteger retries = new AtomicInteger();

    private final Function<TestLab, AutoCloseable> daemon;
    private final Map<Fault, Double> faults;
    private final boolean withTraits;

    /**
     * @param daemon starts the daemon under test
     * @param withTraits whether each lab has a game of its own, which is calibrated and taught its dialogs first
     */
    public Campaign(Function<TestLab, AutoCloseable> daemon, Map<Fault, Double> faults, boolean withTraits) {
        this.withTraits = withTraits;
        this.daemon = daemon;
        this.faults = faults;
    }

    public static void main(String[] arguments) throws Exception {
        int wanted = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2000;
        AtomicLong seeds = new AtomicLong(arguments.length > 1 ? Long.parseLong(arguments[1]) : 1);
        Campaign campaign = new Campaign(TestLab::serve, Fault.parse(List.of("all")), true);
        Path folder = Files.createTempDirectory("replayd-campaign");
        Callable<Void> labs = () -> {
            while (campaign.turns.get() < wanted) {
                long seed = seeds.getAndIncrement();
                try {
                    campaign.lab(folder.resolve("seed" + seed), seed, 30);
                } catch (AssertionError | TimedOut e) {
                    campaign.unfinished.add("seed " + seed + ": " + e.getMessage());
                }
                System.out.println("after seed " + seed + ": " + campaign);
            }
            return null;
        };
        for (Future<Void> done :
                Executors.newCachedThreadPool().invokeAll(Collections.nCopies(Math.min(LABS_AT_ONCE, wanted), labs))) {
            done.get();
        }
        System.out.println(campaign + "\nfaults struck: " + campaign.struck);
        Stream.concat(campaign.wrong.stream(), campaign.unfinished.stream()).forEach(System.out::println);
        if (campaign.wrong.isEmpty() && campaign.unfinished.isEmpty()) {
            AtomicFiles.deleteTree(folder);
        } else {
            System.out.println("the evidence is in " + folder);
        }
        System.exit(campaign.wrong.isEmpty() && campaign.unfinished.size() * 100 <= campaign.runs.get() ? 0 : 1);
    }

    /** One lab: a recording, then a good, a diverging and one more kind of bad build. Odd seeds have three VMs. */
    public void lab(Path folder, long seed, int length) throws Exception {
        Random random = new Random(seed * 7919);
        SimSettings settings = SimSettings.defaults()
                .withFaults(faults)
                .withSeed(seed)
                .withVms(seed % 2 == 1 ? 3 : 1)
                .withHelper(List.of(HelperKind.ONE_SHOT, HelperKind.WATCHING, HelperKind.BUNDLED)
                        .get(Math.floorMod(seed, 3)))
                .withQmOverSsh(seed % 7 == 0)
                .withQuirks(Stream.of(Quirk.values())
                        .filter(quirk -> quirk != Quirk.DROPPED_RUN && random.nextInt(5) == 0)
                        .collect(Collectors.toSet()));
        if (withTraits) {
            settings = settings.withTheme(random.nextInt(5))
                    .withTraits(traits(random))
                    .withPopupAtTurn(2 + random.nextInt(length));
            setUp(folder, settings);
        }
        try (TestLab lab = withTraits ? TestLab.bare(folder, settings) : TestLab.prepared(folder, settings);
                var _ = daemon.apply(lab)) {
            Map<String, String> before = lab.guestFiles();
            if (play(
                            lab,
                            seed,
                            Verdict.RECORDED,
                            null,
                            "record",
                            "c",
                            "--seed",
                            Samples.path("turn1.sav"),
                            "--turns",
                            length)
                    && hasTheRightRoots(lab, seed)) {
                int bad = 2 + random.nextInt(length);

                verify(lab, seed, Verdict.MATCH, null, lab.dll(HOOKS), "replace", DEFAULT_WAY);
                verify(
                        lab,
                        seed,
                        Verdict.DIVERGED,
                        bad,
                        lab.dll(HOOKS, TestLab.bug(bad, TestLab.MOVE)),
                        "replace",
                        way(random));
                bad = 2 + random.nextInt(length);
                if (random.nextBoolean()) {
                    verify(
                            lab,
                            seed,
                            Verdict.DIVERGED,
                            bad,
                            lab.dll(HOOKS, TestLab.bug(bad, TestLab.MOVE)),
                            "compare",
                            way(random));
                } else {
                    verify(
                            lab,
                            seed,
                            Verdict.CRASHED,
                            bad,
                            lab.dll(HOOKS, Map.of("hooks", HOOKS, "turn", bad, "crash", true)),
                            "replace",
                            way(random));
                }
            }
            for (int vm = 140; vm < 140 + settings.vms(); vm++) {
                lab.sim.vm(vm).struck().forEach((fault, count) -> struck.merge(fault, count, Integer::sum));
                if (!lab.guestFiles(vm).equals(before)) {
                    wrong.add("seed " + seed + ": VM " + vm + " was not restored");
                }
            }
        }
    }

    /** Most verifies go the default way. */
    private static String way(Random random) {
        return List.of(DEFAULT_WAY, DEFAULT_WAY, "--reload", "--continuous").get(random.nextInt(4));
    }

    /** Most games have each of the lifelike traits, and few have any one of the others. */
    private static Set<Trait> traits(Random random) {
        return Stream.of(Trait.values())
                .filter(trait -> (random.nextInt(4) == 0) != Trait.lifelike().contains(trait))
                .collect(Collectors.toSet());
    }

    /** Fills the home as an operator would, on the same game with no faults. */
    private static void setUp(Path folder, SimSettings game) {
        try (TestLab lab = TestLab.bare(
                        folder, game.withVms(1).withFaults(Map.of()).withPopupAtTurn(4))
                .serve()) {
            lab.calibrate(Verdict.CALIBRATED);
            lab.stopDaemon();
            lab.configure(yaml -> yaml.replace("turn: 6s, menu: 3s", "turn: 2m, menu: 8s"))
                    .serve();
            int run = lab.detach("record", "lessons", "--seed", Samples.path("turn3.sav"), "--turns", 1);
            Lessons.teachAll(lab, run, game.traits().contains(Trait.BATTLE));
            assertThat(lab.awaitDone(run).verdict()).isEqualTo(Verdict.RECORDED);
        }
    }

    private void verify(TestLab lab, long seed, Verdict expected, Integer turn, Path dll, String mode, String way) {
        play(
                lab,
                seed,
                expected,
                turn,
                "verify",
                "c",
                "--shim",
                dll,
                "--shim-cfg",
                lab.file("shim.cfg", "hooks=" + mode),
                way);
    }

    private boolean play(TestLab lab, long seed, Verdict expected, Integer turn, Object... words) {
        RunView run = Json.MAPPER.readValue(
                lab.cli(Stream.concat(Stream.of(words), Stream.of("--json")).toArray())
                        .out(),
                RunView.class);
        runs.incrementAndGet();
        turns.addAndGet(run.turnsDone());
        retries.addAndGet(run.retries());
        DivergenceView found = run.divergence();
        boolean right = run.verdict() == expected
                && Objects.equals(turn, found == null ? null : found.turn())
                && (found == null
                        || found.differences().stream()
                                .allMatch(leaf -> leaf.path().equals(TestLab.LEAF)))
                && (found == null
                        || found.suspectHooks().stream().map(Suspect::hook).allMatch(TestLab.MOVE::equals));
        if (!right) {
            (run.verdict() == Verdict.INCOMPLETE ? unfinished : wrong)
                    .add("seed " + seed + ", run " + run.id() + ": expected " + expected + " at " + turn + ", got "
                            + run.verdict() + ": " + run.reason());
        }
        return right;
    }

    /** Against the game's rules themselves, which no fault can reach. New fleets may be in any order. */
    private boolean hasTheRightRoots(TestLab lab, long seed) {
        Chain chain;
        try {
            chain = lab.chain("c");
        } catch (Refusal damaged) {
            wrong.add("seed " + seed + ": " + damaged.getMessage());
            return false;
        }
        Function<Integer, Save> save = turn -> SaveReader.standard()
                .read(
                        "turn " + turn,
                        UserFiles.read(
                                lab.home
                                        .chains()
                                        .resolve("c/chain.files/"
                                                + chain.entry(turn).save()),
                                1 << 26));
        for (int turn = 2; turn <= chain.last().turn(); turn++) {
            Save input = save.apply(turn - 1);
            boolean right = false;
            for (int order = 0; order < 3; order++) {
                right |= StateTree.of(Rules.play(Rules.load(input), Rules.STOCK_CONTROL_WORD, order), Policy.STRICT)
                        .root()
                        .equals(chain.entry(turn).root());
            }
            if (!right) {
                wrong.add("seed " + seed + ": wrong root at turn " + turn);
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return turns + " turns counted in " + runs + " runs, " + retries + " attempts retried; " + wrong.size()
                + " wrong, " + unfinished.size() + " without a verdict";
    }
}
