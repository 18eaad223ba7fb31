package sots.replayd.sim.shim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.save.Save;
import sots.replayd.sim.disk.Disk;
import sots.replayd.sim.disk.Sharing;
import sots.replayd.sim.rules.Rules;
import sots.replayd.sim.shim.HookRound.Occasion;

/** The shim inside one game process. */
public final class SimShim {
    private static final String SELF_TEST = "Shim::SelfTest::Fill";
    private static final String CONFIG = "C:/SOTS/shim.cfg";

    private final Dll dll;
    private final SimShimConfig config;
    private final Disk.Handle log;
    private final ProcessValues values = new ProcessValues();
    private final DeclaredRegions regions;
    private @Nullable TraceWriter trace;

    private SimShim(Dll dll, SimShimConfig config, Disk.Handle log) {
        this.dll = dll;
        this.config = config;
        this.log = log;
        this.regions = new DeclaredRegions(values, config.inlineMax());
    }

    /** Empty for the stock Bink DLL. The files that the shim keeps open are given to {@code process}. */
    public static Optional<SimShim> attach(
            Disk disk, byte[] library, byte[] executable, Sharing traceSharing, Consumer<Disk.Handle> process)
            throws IOException {
        Optional<Dll> dll = Dll.parse(library);
        if (dll.isEmpty()) {
            return Optional.empty();
        }
        var config = new SimShimConfig(
                Files.exists(disk.find(CONFIG)) ? new String(disk.read(CONFIG), ISO_8859_1) : "",
                dll.get().rejects());
        var shim = new SimShim(dll.get(), config, disk.open(disk.find("C:/SOTS/shim.log"), Sharing.SHARED_WRITE));
        process.accept(shim.log);
        shim.log("attach: build " + dll.get().build());
        for (String rejection : config.rejections()) {
            shim.log(rejection);
        }
        if (shim.installsHooks() && !shim.failsToStart()) {
            shim.openTrace(disk, executable, traceSharing, process);
        }
        return Optional.of(shim);
    }

    public boolean failsToStart() {
        return dll.failsToStart();
    }

    public int controlWord() {
        return installsHooks() ? config.forcedControlWord().orElse(Rules.STOCK_CONTROL_WORD) : Rules.STOCK_CONTROL_WORD;
    }

    /** Calls the hooks of a load, and gives the bugs that reach the game. */
    public List<Bug> load(Save state) throws IOException {
        List<Bug> met = met(state.turn() + 1, Bug::onLoad);
        var occasion = new Occasion(dll.loadHooks(), state.turn(), Rules.STOCK_CONTROL_WORD, met);
        call(occasion, WatchedState.of(state, regions));
        return reachingTheGame(met);
    }

    /**
     * Calls the hooks of the turn after {@code state}, and gives the bugs that reach the game.
     *
     * @param leftByLoad the bugs that fired in the load just before this turn, whose writes its calls see
     */
    public List<Bug> playTurn(Save state, int turnsSinceLoad, List<Bug> leftByLoad) throws IOException {
        logControlWord();
        int turn = state.turn() + 1;
        List<Bug> met = met(turn, bug -> !bug.onLoad() && turnsSinceLoad >= bug.playedOnFor());
        var occasion = new Occasion(dll.hooks(), turn, controlWord(), met);
        call(occasion, WatchedState.of(state, regions).after(leftByLoad));
        return reachingTheGame(met);
    }

    public void cutTrace() throws IOException {
        if (trace != null) {
            trace.cut();
        }
    }

    /** Only a game that ends in good order comes here. */
    public void detach() throws IOException {
        if (trace != null) {
            trace.flush();
            log("shutdown: trace records=" + trace.records());
        }
    }

    static String hex(int controlWord) {
        return "0x" + HexFormat.of().toHexDigits((short) controlWord);
    }

    private void openTrace(Disk disk, byte[] executable, Sharing sharing, Consumer<Disk.Handle> process)
            throws IOException {
        String path = config.tracePath();
        try {
            Disk.Handle file = disk.create(path.matches("([A-Za-z]:|[/\\\\]).*") ? path : "C:/SOTS/" + path, sharing);
            process.accept(file);
            trace = new TraceWriter(file, config);
            List<String> hooks = Stream.of(
                            List.of(SELF_TEST), dll.hooks(), dll.loadHooks(), dll.launchHooks(), dll.idle())
                    .flatMap(List::stream)
                    .toList();
            trace.meta(dll.build(), TypedValues.sha256(executable), hooks);
            log("trace: " + path + " default=" + config.defaultMode());
        } catch (IOException e) {
            trace = null;
            log("trace: cannot open " + path + "; every hook is off");
        }
        callAtLaunch(List.of(SELF_TEST));
        log("selftest: mode=" + mode(SELF_TEST) + " checksum=0x5f3a11c0");
        callAtLaunch(dll.launchHooks());
    }

    private void callAtLaunch(List<String> hooks) throws IOException {
        call(new Occasion(hooks, 0, Rules.STOCK_CONTROL_WORD, List.of()), WatchedState.atLaunch(regions));
    }

    private void call(Occasion occasion, WatchedState state) throws IOException {
        if (trace != null) {
            new HookRound(trace, config, values, occasion, state).run();
        }
    }

    /** In compare mode the build's code runs too, though on a copy. */
    private List<Bug> met(int turn, Predicate<Bug> due) {
        return dll.bugs().stream()
                .filter(bug -> bug.turn() == turn && due.test(bug) && allAre("replace|compare", bug))
                .toList();
    }

    private List<Bug> reachingTheGame(List<Bug> met) {
        return met.stream()
                .filter(bug -> allAre("replace", bug) || bug.crash() || bug.hang() || bug.neverEnds())
                .toList();
    }

    private void logControlWord() throws IOException {
        if (!installsHooks() || config.forcedControlWord().isEmpty()) {
            return;
        }
        String stock = hex(Rules.STOCK_CONTROL_WORD);
        String forced = hex(controlWord());
        for (String site : List.of("StrategyClient::EndTurn", "StrategyServer::BeginProcessTurn")) {
            log("fpu: " + site + " before=" + stock + " requested=" + forced + " after=" + forced);
        }
        log("fpu: StrategyServer::ProcessTurn sample=" + forced);
        if (config.samplesTicks() && !forced.equals(stock)) {
            log("fpu: DemoApp::OnTick " + forced + " -> " + stock);
        }
    }

    private boolean allAre(String modes, Bug bug) {
        return bug.hooks().stream().allMatch(hook -> mode(hook).matches(modes));
    }

    private boolean installsHooks() {
        return !config.defaultMode().equals("off");
    }

    private String mode(String hook) {
        return trace == null ? "off" : config.mode(hook);
    }

    private void log(String line) throws IOException {
        log.append((line + "\r\n").getBytes(ISO_8859_1));
    }
}
