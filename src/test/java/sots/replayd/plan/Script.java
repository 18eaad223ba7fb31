package sots.replayd.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sots.replayd.attempt.Attempt;
import sots.replayd.attempt.Job;
import sots.replayd.chain.Chain;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Difference;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.TreePath;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.shim.Trace;
import sots.replayd.store.Sha;

/** Plays a plan against scripted outcomes, with no VM. A save is only a name, and "a~1" is "a" relabelled. */
final class Script {
    static final Build OWN = new Build(sha("own dll"), ShimConfig.EMPTY);
    static final Build NEW = new Build(sha("new dll"), ShimConfig.EMPTY);

    final List<Attempt> attempts = new ArrayList<>();
    int resumedAfter;
    Set<String> loadHooks = Set.of();
    final Map<Sha, String> names = new HashMap<>();
    final SaveComparer comparer = new SaveComparer() {
        @Override
        public Likeness compare(Sha input, Sha a, Sha b) {
            String first = names.get(a);
            String second = names.get(b);
            if (a.equals(b)) {
                return new Same();
            }
            if (!first.replaceAll("[~!].*", "").equals(second.replaceAll("[~!].*", ""))) {
                return new Different();
            }
            return (first + second).contains("!")
                    ? new RelabellingRefused("G5 refused /Sim/lboid")
                    : new Relabelled("{1<->2}");
        }

        @Override
        public Changes changes(Sha input, Sha a, Sha b) {
            TreePath path = new TreePath(Stream.of("Sim", names.get(b).replaceAll("\\W", ""))
                    .map(name -> new TreePath.Segment(new TreePath.NameLabel(name), OptionalInt.empty()))
                    .toList());
            return a.equals(b)
                    ? Changes.NONE
                    : new Changes(
                            List.of("/Sim"),
                            List.of(new Difference(
                                    path, names.get(a), names.get(b), Difference.Change.VALUE, null, "moved")),
                            Map.of());
        }
    };

    /** A save that is not the chain's differs at the path /Sim/NAME. */
    AcceptRules rules = AcceptRules.NONE;

    ChainJudge judge(Chain chain) {
        return new ChainJudge(chain, comparer, rules, false);
    }

    static Sha sha(String name) {
        return Sha.of(name.getBytes(UTF_8));
    }

    static Digest root(String name) {
        return Digest.parse(sha(name).hex().substring(0, 32));
    }

    Sha save(String name) {
        names.put(sha(name), name);
        return sha(name);
    }

    /** The save of turn N is "tN". */
    Chain chain(int lastTurn, boolean hasBuild) {
        List<Chain.Entry> entries = IntStream.rangeClosed(1, lastTurn)
                .mapToObj(turn -> new Chain.Entry(turn, root("t" + turn), Map.of(), save("t" + turn), null, null, null))
                .toList();
        return Chain.of(
                Policy.STRICT,
                "reader",
                hasBuild ? new Chain.Origin(OWN.dll(), "own", OWN.config(), sha("exe"), List.of()) : null,
                entries);
    }

    /** An outcome is a cause in capitals, or a save's name, followed by "/PATH" if the pre-turn save was touched there. */
    void play(Job job, int vm, String outcome, Trace trace) {
        Attempt.Outcome result = outcome.matches("[A-Z]+")
                ? new Attempt.Failed(Attempt.Cause.valueOf(outcome), "step", outcome, false, null, null)
                : new Attempt.Played(
                        save(outcome.replaceAll("/.*", "")),
                        sha("pre"),
                        root(outcome.replaceAll("/.*", "")),
                        outcome.contains("/") ? List.of(outcome.replaceAll("^[^/]*", "")) : List.of());
        attempts.add(new Attempt(
                attempts.size() + 1,
                job,
                vm,
                reached(job, vm),
                Instant.EPOCH,
                1,
                "attempt " + (attempts.size() + 1),
                List.of(),
                result,
                trace,
                phases(job, vm),
                null));
    }

    /** As a VM would come to the input, after its last attempt. */
    private Attempt.Reached reached(Job job, int vm) {
        Attempt last = attempts.stream()
                .filter(attempt -> attempt.vm() == vm)
                .reduce((a, b) -> b)
                .orElse(null);
        if (job.start() == Job.Start.FRESH
                || last == null
                || last.outcome() instanceof Attempt.Failed
                || !last.job().build().equals(job.build())) {
            return Attempt.Reached.LAUNCHED;
        }
        return job.start() == Job.Start.CONTINUE
                        && last.job().staysOnMap()
                        && last.played().save().equals(job.input())
                ? Attempt.Reached.CONTINUED
                : Attempt.Reached.LOADED;
    }

    private Attempt.Phases phases(Job job, int vm) {
        return new Attempt.Phases(
                0,
                new TreeSet<>(reached(job, vm) == Attempt.Reached.CONTINUED ? Set.of() : loadHooks),
                new TreeMap<>(Map.of("A", 1L)));
    }

    /** Each attempt so far as its turn, and F for a fresh process, L for a load or P for playing on. */
    String played() {
        return attempts.stream()
                .map(attempt -> attempt.job().turn()
                        + Map.of(
                                        Attempt.Reached.LAUNCHED,
                                        "F",
                                        Attempt.Reached.LOADED,
                                        "L",
                                        Attempt.Reached.CONTINUED,
                                        "P")
                                .get(attempt.reached()))
                .collect(Collectors.joining(" "));
    }

    VerifyPlan verify(Chain chain, Build build, String... options) {
        List<String> on = List.of(options);
        return new VerifyPlan(
                judge(chain),
                build,
                2,
                chain.last().turn(),
                new VerifyOptions(
                        null,
                        false,
                        on.contains("continuous"),
                        on.contains("reload"),
                        on.contains("bisect"),
                        on.contains("keepGoing"),
                        on.contains("affected"),
                        false,
                        List.of(),
                        List.of()),
                null);
    }

    static Trace trace(boolean error) {
        return new Trace(
                new Trace.Meta("b", "exe", List.of("A")),
                new TreeMap<>(Map.of("A", new Trace.Counts(1, 0, error ? 1 : 0))),
                error ? List.of(new Trace.FaultRecord("A", true, "{}")) : List.of(),
                List.of(),
                0,
                0);
    }

    Assessment assess(Plan plan) {
        return plan.assess(new History(attempts, resumedAfter, 1));
    }

    List<Job> wanted(Plan plan) {
        return ((Assessment.Play) assess(plan).next()).jobs();
    }

    /** Each outcome answers the plan's most urgent job. "control:" before one asserts that the job is a control, and "@141" after one names the VM, and "#err" makes its hook log an error. */
    void play(Plan plan, String outcomes) {
        for (String outcome : outcomes.split(" +", -1)) {
            assertThat(assess(plan).next()).as("before " + outcome).isInstanceOf(Assessment.Play.class);
            Job job = wanted(plan).getFirst();
            assertThat(job.purpose().toString().startsWith("control"))
                    .as("whether %s is a control", outcome)
                    .isEqualTo(outcome.startsWith("control:"));
            int vm = outcome.contains("@") ? Integer.parseInt(outcome.replaceAll(".*@", "")) : 140;
            play(job, vm, outcome.replaceAll("control:|@.*|#err", ""), trace(outcome.contains("#err")));
        }
    }

    Conclusion conclude(Plan plan, String outcomes) {
        play(plan, outcomes);
        assertThat(assess(plan).next()).isInstanceOf(Conclusion.class);
        return (Conclusion) assess(plan).next();
    }
}
