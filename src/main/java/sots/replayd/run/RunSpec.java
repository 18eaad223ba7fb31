package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** What a run was asked to do. Each kind checks its own requests, and makes its own plan and result. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface RunSpec permits CalibrateSpec, RecordSpec, VerifySpec, SuiteSpec, BisectSpec, SweepSpec {
    default String kind() {
        return getClass().getAnnotation(JsonTypeName.class).value();
    }

    /** The chain that the run reads or writes. */
    default @Nullable String chain() {
        return null;
    }

    default List<String> chains() {
        String chain = chain();
        return chain == null ? List.of() : List.of(chain);
    }

    /** Its chains, and then any other that it reads. */
    default List<String> chainsNeeded() {
        return chains();
    }

    /** The failed verify that this run bisects or retries. */
    default @Nullable Integer earlierRun() {
        return null;
    }

    /** The command that plays the turns in place of the game, if one does. */
    default @Nullable String engine() {
        return null;
    }

    /** The text of the user's rules for known differences, if there are any. */
    default @Nullable String accept() {
        return null;
    }

    /** Null for whichever DLL the runner has. */
    default @Nullable Sha dll() {
        return null;
    }

    /** Null for whichever shim.cfg the runner has. */
    default @Nullable ShimConfig cfg() {
        return null;
    }

    int firstTurn();

    int turnsTotal();

    /** How long it is likely to take on one runner, if all goes well. */
    default Duration expectedTime(TurnTimes pace) {
        return pace.launched().multipliedBy(turnsTotal());
    }

    /** For a kind that knows only at the end how many turns it plays. */
    default int turnsTotal(int counted, boolean done) {
        return turnsTotal();
    }

    /** Whether new fleets must get their ids in the same order. */
    default boolean comparesStrictly() {
        return false;
    }

    /** Refuses a shim.cfg that was found on a runner, if it will not do. */
    default void checkInstalled(String runner, ShimConfig installed) {}

    RunWork start(RunSetup setup);

    RunResult result(RunFindings found);
}
