package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.SweepPlan;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** Plays one turn from {@code save} under each of some settings of shim.cfg. */
@JsonTypeName("sweep")
public record SweepSpec(
        Sha save, int saveTurn, @Nullable Sha dll, @Nullable ShimConfig cfg, List<Map<String, String>> settings)
        implements RunSpec {
    private static final int MOST_SETTINGS = 256;

    /** @param sets each is {@code KEY=V1,V2,...} */
    public static Intake.CheckedRequest accept(Intake intake, Upload save, GivenBuild given, List<String> sets) {
        SweepSpec spec = new SweepSpec(
                save.sha(),
                intake.keepSave(save),
                given.sha().orElse(null),
                given.config().orElse(null),
                combinations(sets));
        spec.settings().getFirst().keySet().stream()
                .filter(key -> !ShimConfig.isDocumented(key))
                .forEach(key -> intake.note(
                        key + " is not a documented key of the shim, and nothing shows that this build reads it"));
        intake.keep(given.dll());
        return intake.accept(spec);
    }

    /** Every combination of some {@code KEY=V1,V2}, the first values first. */
    private static List<Map<String, String>> combinations(List<String> sets) {
        List<Map<String, String>> all = List.of(Map.of());
        for (String set : sets) {
            String[] parts = set.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || all.getFirst().containsKey(parts[0].strip())) {
                throw new Refusal("a setting is KEY=V1,V2,... and each key comes once; found \"" + set + "\"");
            }
            List<String> values = Stream.of(parts[1].split(",", -1))
                    .map(String::strip)
                    .distinct()
                    .toList();
            if ((long) all.size() * values.size() > MOST_SETTINGS) {
                throw new Refusal("a sweep has at most " + MOST_SETTINGS + " combinations");
            }
            all = all.stream()
                    .flatMap(earlier -> values.stream().map(value -> plus(earlier, parts[0].strip(), value)))
                    .toList();
        }
        if (all.stream().map(ShimConfig.EMPTY::with).distinct().count() < 2) {
            throw new Refusal("a sweep compares settings, so it needs at least two, as in --set fpu.force=off,0x007f");
        }
        return all;
    }

    private static Map<String, String> plus(Map<String, String> setting, String key, String value) {
        Map<String, String> longer = new LinkedHashMap<>(setting);
        longer.put(key, value);
        return longer;
    }

    @Override
    public int firstTurn() {
        return saveTurn + 1;
    }

    @Override
    public int turnsTotal() {
        return settings.size();
    }

    @Override
    public RunWork start(RunSetup setup) {
        return () -> new SweepPlan(setup.build(), save, saveTurn, settings, setup.comparer());
    }

    @Override
    public RunResult result(RunFindings found) {
        return new RunResult.OfSweep(found.end().map(Conclusion::sweep).orElse(List.of()), found.divergence());
    }
}
