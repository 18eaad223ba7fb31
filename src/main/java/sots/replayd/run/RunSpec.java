package sots.replayd.run;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** What a run was asked to do. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
sealed interface RunSpec permits RecordSpec, VerifySpec, CalibrateSpec, BisectSpec, SweepSpec {
    default String kind() {
        return getClass()
                .getAnnotation(com.fasterxml.jackson.annotation.JsonTypeName.class)
                .value();
    }

    /** The chain that the run reads or writes. */
    default @Nullable String chain() {
        return null;
    }

    /** Null for whichever DLL the guest has. */
    default @Nullable Sha dll() {
        return null;
    }

    /** Null for whichever shim.cfg the guest has. */
    default @Nullable ShimConfig cfg() {
        return null;
    }

    int firstTurn();

    int turnsTotal();

    default boolean strict() {
        return false;
    }

    /** Gets the work ready, once the build is known. */
    RunWork start(RunSetup setup);
}
