package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Attempt;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.plan.Assessment;
import sots.replayd.plan.ComparedRecordPlan;
import sots.replayd.plan.Conclusion;
import sots.replayd.plan.Plan;
import sots.replayd.plan.RecordPlan;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.recipe.Recipe;
import sots.replayd.setup.Lab;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/**
 * Begins a chain or extends one; then {@code seed} is the chain's last save.
 *
 * @param like the chain whose seed and length it has, and that it is compared with
 */
@JsonTypeName("record")
public record RecordSpec(
        String chain,
        Sha seed,
        int seedTurn,
        int turnsTotal,
        @Nullable Sha dll,
        @Nullable ShimConfig cfg,
        @Nullable String like)
        implements RunSpec {
    private static final int MOST_TURNS = 10_000;

    public static Intake.CheckedRequest acceptNew(
            Intake intake, String chain, Upload seed, int turns, GivenBuild given) {
        return acceptNew(intake, chain, seed, turns, given, null);
    }

    /** As in a verify, what is not given of shim.cfg is the old chain's. */
    public static Intake.CheckedRequest acceptLike(Intake intake, String chain, String like, GivenBuild given) {
        Chain old = intake.openChain(like);
        if (old.turnCount() == 0) {
            throw new Refusal(like + " holds only a seed, so there is no turn to play again");
        }
        Upload seed = new Upload(
                "the seed of " + like,
                intake.context().chains().named(like).files().get(old.first().save()));
        Chain.Origin origin = old.origin();
        if (origin == null) {
            return acceptNew(intake, chain, seed, old.turnCount(), given, like);
        }
        ShimConfig cfg = given.config().orElse(origin.cfg()).inheriting(origin.cfg());
        cfg.differenceFrom(origin.cfg()).ifPresent(intake::note);
        return acceptNew(intake, chain, seed, old.turnCount(), GivenBuild.of(given.dll(), cfg), like);
    }

    private static Intake.CheckedRequest acceptNew(
            Intake intake, String chain, Upload seed, int turns, GivenBuild given, @Nullable String like) {
        if (intake.context().chains().named(chain).exists()) {
            throw new Refusal("the chain " + chain + " exists; add turns to it with --extend, or choose another name");
        }
        intake.keep(given.dll());
        return intake.accept(new RecordSpec(
                chain,
                seed.sha(),
                intake.keepSave(seed),
                checked(turns),
                given.sha().orElse(null),
                given.config().orElse(null),
                like));
    }

    public static Intake.CheckedRequest acceptExtension(Intake intake, String name, int turns, GivenBuild given) {
        Chain chain = intake.openChain(name);
        Chain.Origin origin = chain.origin();
        if (origin == null) {
            throw new Refusal(
                    name
                            + " was made from loose saves and has no build, so it cannot be extended; record a new chain from its last save");
        }
        Build build = new Build(given.sha().orElse(origin.dll()), given.config().orElse(origin.cfg()));
        if (!build.equals(origin.build())) {
            throw new Refusal("a chain is extended only by the build that began it: " + name + " has "
                    + origin.build().describe() + ", and this is " + build.describe());
        }
        return intake.accept(new RecordSpec(
                name, chain.last().save(), chain.last().turn(), checked(turns), origin.dll(), origin.cfg(), null));
    }

    private static int checked(int turns) {
        if (turns < 1 || turns > MOST_TURNS) {
            throw new Refusal("turns must be from 1 to " + MOST_TURNS + "; found " + turns);
        }
        return turns;
    }

    @Override
    public int firstTurn() {
        return seedTurn + 1;
    }

    @Override
    public List<String> chainsNeeded() {
        return like == null ? List.of(chain) : List.of(chain, like);
    }

    /** The first turn is played in two processes, and a third replays them all. */
    @Override
    public Duration expectedTime(TurnTimes pace) {
        return pace.launched()
                .multipliedBy(3)
                .plus(pace.loaded().plus(pace.playedOn()).multipliedBy(turnsTotal - 1));
    }

    @Override
    public void checkInstalled(String runner, ShimConfig installed) {
        if (installed.replacesAnyHook()) {
            throw new Refusal("the shim.cfg on " + runner + " (" + installed.modes()
                    + ") replaces hooks, and a chain would take their results for the truth;"
                    + " pass --shim-cfg with hooks=trace, or with those lines if you mean them");
        }
    }

    @Override
    public RunWork start(RunSetup setup) {
        ChainFile file = setup.context().chains().named(chain);
        Lab lab = setup.context().requiredLab();
        Recipe recipe = lab.recipe();
        RecordPlan recording = new RecordPlan(setup.build(), seed, seedTurn, turnsTotal, setup.comparer());
        Plan plan = like == null ? recording : comparedWith(like, recording, setup);
        return new RunWork() {
            private int appended;
            private Set<Sha> withdrawn = Set.of();

            @Override
            public Plan plan() {
                return plan;
            }

            @Override
            public List<String> keep(Assessment assessment) {
                if (!assessment.withdrawn().equals(withdrawn)) {
                    withdrawn = assessment.withdrawn();
                    file.withdraw(withdrawn);
                    appended = (int) assessment.counted().stream()
                            .map(turn -> turn.attempt().played().save())
                            .takeWhile(savesIn(file.read())::contains)
                            .count();
                }
                for (; appended < assessment.counted().size(); appended++) {
                    Attempt attempt = assessment.counted().get(appended).attempt();
                    Chain.Origin origin = new Chain.Origin(
                            setup.build().dll(),
                            attempt.buildId(),
                            setup.build().config(),
                            setup.exe(),
                            lab.inputs(recipe).lines());
                    file.append(
                            origin,
                            setup.saves().files(),
                            attempt.job().input(),
                            attempt.played().preTurnSave(),
                            attempt.played().save());
                }
                if (assessment.next() instanceof Conclusion && appended > 0) {
                    file.learn(assessment.learned());
                }
                return List.of();
            }
        };
    }

    @Override
    public RunResult result(RunFindings found) {
        int replayed = found.assessment().progress() instanceof Assessment.Replaying replaying ? replaying.turns() : 0;
        return new RunResult.OfRecording(
                chain, replayed, found.divergence(), found.assessment().aside().comparison());
    }

    private static Plan comparedWith(String like, RecordPlan recording, RunSetup setup) {
        Chain old = setup.context().chains().existing(like).read();
        return new ComparedRecordPlan(
                recording, like, old, new StoredSaveComparer(setup.saves()::read, old.policy(), true));
    }

    private static Set<Sha> savesIn(Chain chain) {
        return chain.turns().stream().map(Chain.Entry::save).collect(Collectors.toSet());
    }
}
