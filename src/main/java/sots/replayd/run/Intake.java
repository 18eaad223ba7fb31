package sots.replayd.run;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.save.SaveReader;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** Checks what users ask for, and queues it. All that can be refused without the VM is refused here. */
public final class Intake {
    private static final int MOST_TURNS = 10_000;
    private static final int LONGEST_LABEL = 200;

    private final RunContext context;
    private final Scheduler scheduler;

    /** What any request may carry. */
    public record Common(@Nullable String label, @Nullable Duration maxWait) {
        public Common {
            if (label != null
                    && (label.length() > LONGEST_LABEL || label.chars().anyMatch(Character::isISOControl))) {
                throw new Refusal("a label is one line of up to " + LONGEST_LABEL + " characters");
            }
        }
    }

    /** The parts of a build that were given. */
    public record GivenBuild(@Nullable Upload dll, @Nullable Upload cfg) {
        public GivenBuild {
            if (dll != null && dll.content().length == 0) {
                throw new Refusal(dll.name() + ": the DLL is empty");
            }
        }

        Optional<Sha> sha() {
            return Optional.ofNullable(dll).map(file -> Sha.of(file.content()));
        }

        Optional<ShimConfig> config() {
            return Optional.ofNullable(cfg).map(file -> ShimConfig.parse(file.name(), file.content()));
        }
    }

    /** @param turns {@code A..B}, or null for all */
    public record Checks(
            @Nullable String turns,
            boolean strict,
            boolean continuous,
            boolean noNewCode,
            List<String> requiredHooks,
            List<String> allowedIdle) {}

    public Intake(RunContext context, Scheduler scheduler) {
        this.context = context;
        this.scheduler = scheduler;
    }

    public Report calibrate(Upload seed, boolean attended, Common common) {
        CalibrateSpec task = new CalibrateSpec(Sha.of(seed.content()), turnOf(seed), attended);
        task.begin(context);
        return submit(task, common, List.of(), seed);
    }

    public Report record(String chain, Upload seed, int turns, GivenBuild shim, Common common) {
        if (context.chains().named(chain).exists()) {
            throw new Refusal("the chain " + chain + " exists; add turns to it with --extend, or choose another name");
        }
        RunSpec task = new RecordSpec(
                chain,
                Sha.of(seed.content()),
                turnOf(seed),
                checked(turns),
                shim.sha().orElse(null),
                shim.config().orElse(null));
        return submit(task, common, List.of(), seed, shim.dll());
    }

    public Report extend(String name, int turns, GivenBuild shim, Common common) {
        List<String> notes = new ArrayList<>();
        Chain chain = open(name, notes);
        Chain.Origin origin = chain.origin();
        if (origin == null) {
            throw new Refusal(
                    name
                            + " was made from loose saves and has no build, so it cannot be extended; record a new chain from its last save");
        }
        Build given = new Build(shim.sha().orElse(origin.dll()), shim.config().orElse(origin.cfg()));
        if (!given.equals(origin.build())) {
            throw new Refusal("a chain is extended only by the build that began it: " + name + " has "
                    + origin.build().describe() + ", and this is " + given.describe());
        }
        return submit(
                new RecordSpec(
                        name, chain.last().save(), chain.last().turn(), checked(turns), origin.dll(), origin.cfg()),
                common,
                notes);
    }

    public Report verify(String name, GivenBuild shim, Checks checks, Common common) {
        List<String> aboutTheChain = new ArrayList<>();
        Chain chain = open(name, aboutTheChain);
        int first = chain.first().turn() + 1;
        int last = chain.last().turn();
        Matcher range = Pattern.compile("(\\d{1,9})(?:\\.\\.(\\d{1,9}))?")
                .matcher(requireNonNullElse(checks.turns(), first + ".." + last).strip());
        if (!range.matches()) {
            throw new Refusal(
                    "turns must be a range such as " + first + ".." + last + "; found \"" + checks.turns() + "\"");
        }
        if (range.group(2) == null) {
            throw new Refusal("turns is a range, not a count: write " + range.group(1) + ".." + range.group(1)
                    + " for that one turn");
        }
        int from = Integer.parseInt(range.group(1));
        int to = Integer.parseInt(range.group(2));
        if (from < first || to > last || from > to) {
            throw new Refusal(
                    first > last
                            ? name + " holds only a seed, so there is no turn to verify"
                            : name + " can verify turns " + first + ".." + last + " (turn " + (first - 1)
                                    + " is its seed); found " + from + ".." + to);
        }
        BuildUnderTest tested = BuildUnderTest.of(name, chain, shim, checks);
        RunSpec task = new VerifySpec(
                name,
                tested.build().dll(),
                tested.build().config(),
                from,
                to - from + 1,
                checks.strict(),
                checks.continuous(),
                checks.requiredHooks(),
                checks.allowedIdle());
        return submit(
                task,
                common,
                Stream.concat(tested.notes().stream(), aboutTheChain.stream()).toList(),
                shim.dll());
    }

    public Report bisect(int run, Common common) {
        RunFolder failed = scheduler.runs().folder(run);
        failed.requireEvidence();
        BisectSpec task = BisectSpec.of(
                failed, scheduler.runs().report(run), context.lab().vms().size());
        List<String> notes = new ArrayList<>(List.of("bisects run " + run + ": turn " + task.firstTurn() + ", "
                + task.suspects().size() + " of " + task.replaced().size()
                + (task.cfg().modes().contains("compare") ? " replaced or compared" : " replaced")
                + " hooks under suspicion"));
        open(task.chain(), notes);
        return submit(
                task,
                common,
                notes,
                new Upload(
                        "DLL",
                        failed.files()
                                .over(context.chains().named(task.chain()).files())
                                .get(task.dll())));
    }

    /** @param sets each is {@code KEY=V1,V2,...} */
    public Report sweep(Upload save, GivenBuild shim, List<String> sets, Common common) {
        SweepSpec task = new SweepSpec(
                Sha.of(save.content()),
                turnOf(save),
                shim.sha().orElse(null),
                shim.config().orElse(null),
                SweepSpec.combinations(sets));
        List<String> notes = task.settings().get(0).keySet().stream()
                .filter(key -> !ShimConfig.isDocumented(key))
                .map(key -> key + " is not a documented key of the shim, and nothing shows that this build reads it")
                .toList();
        return submit(task, common, notes, save, shim.dll());
    }

    private Chain open(String name, List<String> notes) {
        ChainFile file = context.chains().existing(name);
        Chain stored = file.read();
        Chain chain = file.readChecked();
        if (file.readerChanged(stored)) {
            file.adoptReader();
            notes.add("the chain was recorded under reader " + stored.reader() + " and this is " + chain.reader()
                    + ": its roots were derived again from its saves");
        }
        return chain;
    }

    private int turnOf(Upload seed) {
        int turn = context.reader().read(seed.name(), seed.content()).turn();
        if (!SaveReader.isGzip(seed.content())) {
            throw new Refusal(
                    seed.name() + ": this save is inflated, and the game loads only gzip; compress it with gzip");
        }
        return turn;
    }

    private static int checked(int turns) {
        if (turns < 1 || turns > MOST_TURNS) {
            throw new Refusal("turns must be from 1 to " + MOST_TURNS + "; found " + turns);
        }
        return turns;
    }

    private Report submit(RunSpec task, Common common, List<String> notes, @Nullable Upload... uploads) {
        context.lab().game().requireExecutable();
        Optional.ofNullable(task.cfg()).ifPresent(cfg -> context.lab().game().trace(cfg.tracePath()));
        if (!(task instanceof CalibrateSpec)) {
            context.recognizer(context.recipe());
        }
        Request request = new Request(Request.FORMAT, Instant.now(), common.label(), common.maxWait(), task, notes);
        List<byte[]> contents = new ArrayList<>();
        for (Upload upload : uploads) {
            if (upload != null) {
                contents.add(upload.content());
            }
        }
        return scheduler.submit(request, contents);
    }
}
