package sots.replayd.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import sots.replayd.chain.Chain;
import sots.replayd.chain.HookCoverage;
import sots.replayd.checksum.FieldSurvey.SurveyedField;
import sots.replayd.run.RunHooks;
import sots.replayd.shim.Trace;

/**
 * The answer of {@code GET /api/coverage}. docs/coverage.md explains the keys.
 *
 * @param notes what is not known, and why
 */
public record CoverageView(
        List<CoveredChain> chains,
        List<CoveredHook> hooks,
        @Nullable CoveredRun run,
        List<CoveredSubsystem> subsystems,
        List<String> notes) {

    public record CoveredChain(String name, boolean hooksKnown, List<CoveredTurn> turns) {}

    /** @param hooks null if not known */
    public record CoveredTurn(int turn, @Nullable Map<String, Long> hooks) {}

    public record CoveredHook(String hook, CalledIn calledIn, int turns, long calls, List<String> unknownIn) {}

    public enum CalledIn {
        @JsonProperty("turn")
        TURN,
        @JsonProperty("load")
        LOAD,
        @JsonProperty("neither")
        NEITHER,
        @JsonProperty("unknown")
        UNKNOWN
    }

    public record CoveredRun(int id, int turnsDone, boolean hooksKnown, List<CoveredRunHook> hooks) {}

    /** @param inChains whether some chain's DLL has the hook too; null if not known */
    public record CoveredRunHook(
            String hook,
            String mode,
            @Nullable Long calls,
            @Nullable Boolean inChains) {}

    public record CoveredSubsystem(String subsystem, List<String> changing, List<String> constant) {}

    public static CoverageView of(Map<String, Chain> chains, List<SurveyedField> fields, @Nullable RunHooks run) {
        List<CoveredChain> covered = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        chains.forEach((name, chain) -> {
            covered.add(chain(name, chain));
            HookCoverage.gap(name, chain).ifPresent(notes::add);
            if (chain.turnCount() == 0) {
                notes.add(name + " has only one save, so no field can change in it");
            }
        });
        if (run != null && !run.listed()) {
            notes.add(
                    run.cfg().isOff()
                            ? "run " + run.id() + " has hooks=off, so all its hooks were off and it wrote no trace"
                            : "the hooks that the DLL of run " + run.id() + " has are not known, as it has no trace"
                                    + " yet or its evidence was pruned; only those that it called are listed");
        }
        List<CoveredHook> hooks =
                HookCoverage.of(chains).stream().map(CoverageView::hook).toList();
        return new CoverageView(
                covered, hooks, run == null ? null : run(run, chains.values(), hooks), subsystems(fields), notes);
    }

    private static CoveredChain chain(String name, Chain chain) {
        return new CoveredChain(
                name,
                HookCoverage.isKnown(chain),
                HookCoverage.playedTurns(chain).stream().map(CoverageView::turn).toList());
    }

    private static CoveredTurn turn(Chain.Entry entry) {
        if (entry.hooks() == null) {
            return new CoveredTurn(entry.turn(), null);
        }
        Map<String, Long> hooks = new TreeMap<>(entry.hooks());
        hooks.keySet().removeIf(Trace::isSelfTest);
        return new CoveredTurn(entry.turn(), hooks);
    }

    private static CoveredHook hook(HookCoverage hook) {
        CalledIn unseen = hook.unknownIn().isEmpty() ? CalledIn.NEITHER : CalledIn.UNKNOWN;
        CalledIn calledIn = hook.turns() > 0 ? CalledIn.TURN : hook.onLoad() ? CalledIn.LOAD : unseen;
        return new CoveredHook(hook.hook(), calledIn, hook.turns(), hook.calls(), hook.unknownIn());
    }

    private static CoveredRun run(RunHooks run, Collection<Chain> chains, List<CoveredHook> ofChains) {
        boolean allListed = chains.stream().noneMatch(chain -> chain.shimHooks().isEmpty());
        List<String> known = ofChains.stream().map(CoveredHook::hook).toList();
        List<CoveredRunHook> hooks = new ArrayList<>();
        for (RunHooks.RunHook hook : run.hooks()) {
            boolean shared = known.contains(hook.hook());
            hooks.add(new CoveredRunHook(
                    hook.hook(), hook.mode().word(), hook.calls(), (shared || allListed) ? shared : null));
        }
        return new CoveredRun(run.id(), run.turns(), run.listed(), hooks);
    }

    private static List<CoveredSubsystem> subsystems(List<SurveyedField> fields) {
        Map<String, CoveredSubsystem> byName = new LinkedHashMap<>();
        for (SurveyedField field : fields) {
            CoveredSubsystem subsystem = byName.computeIfAbsent(
                    field.subsystem(), name -> new CoveredSubsystem(name, new ArrayList<>(), new ArrayList<>()));
            (field.changes() ? subsystem.changing() : subsystem.constant()).add(field.path());
        }
        return List.copyOf(byName.values());
    }
}
