package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.Trait;
import sots.replayd.store.Json;

/** A home that the first release wrote, on its simulator with {@code --popup-at 4}. */
@LabTest
class ReleasedHomeTest {
    @TempDir
    Path folder;

    private TestLab start(Trait... traits) {
        TestLab lab =
                TestLab.bare(folder, SimSettings.defaults().withPopupAtTurn(4).withTraits(Set.of(traits)));
        TestLab.copy(Path.of("src/test/resources/released-home"), lab.home.root());
        return lab.serve();
    }

    @Test
    void itsChainItsStoppedRunAndItsScreensWorkWithNoNewCalibration() {
        try (TestLab lab = start()) {
            Path index = lab.home.screens().resolve("screens.json");
            assertThat(lab.report(3).retried()).hasSize(2);
            assertThat(lab.run(Verdict.MATCH, "resume", 3).notes()).isEmpty();
            assertThat(lab.run(Verdict.MATCH, "verify", "old").retried()).isEmpty();
            assertThat(Json.tree(index).path("format").asInt()).isOne();

            lab.post(
                    "/api/runs/3/attempts/2/teach",
                    "name=anew",
                    "x=360",
                    "y=348",
                    "width=300",
                    "height=24",
                    "clickX=512",
                    "clickY=430");
            assertThat(Json.tree(index).path("format").asInt()).isEqualTo(2);
            assertThat(lab.get("/api/references")).hasSize(11);
            assertThat(lab.run(Verdict.MATCH, "verify", "old", "--continuous").retried())
                    .isEmpty();
        }
    }

    @Test
    void itsReferencesAreFoundInAWindowThatHasMoved() {
        try (TestLab lab = start(Trait.SHIFTED_WINDOW)) {
            for (int launch = 0; launch < 3; launch++) {
                assertThat(lab.run(Verdict.MATCH, "verify", "old").retried()).isEmpty();
            }
        }
    }
}
