package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;

import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Cli;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;
import tools.jackson.databind.JsonNode;

@LabTest
class CoverageTest {
    private static final String DLL = """
            {"build": "b2", "hooks": ["Fleet::Move", "Trade::Route", "System::Repair"], "loadHooks": ["Map::Build"],
             "launchHooks": ["App::Init"], "idle": ["Combat::Resolve"]}
            """;

    @TempDir
    Path folder;

    private static String text(TestLab lab, Object... words) {
        Cli result = lab.cli(words);
        assertThat(result.exit()).as(result.err()).isZero();
        return result.out();
    }

    @Test
    void itTellsTurnsFromLoadsFromWhatAChainCannotSee() throws Exception {
        try (TestLab lab = TestLab.start(folder)) {
            Path cfg = lab.file("off.cfg", "hooks=trace\nhook.System::Repair=off\n");
            lab.record(Verdict.RECORDED, "other", 2, "--shim", lab.file("b2.dll", DLL), "--shim-cfg", cfg);

            assertThat(text(lab, "coverage", "other", "--each-turn", "--fields", "/Summary"))
                    .contains(
                            "coverage of other (2 turns)",
                            "hooks called in a turn (2):\n  Fleet::Move  2 calls in 2 turns\n",
                            "only while a save loads (1):\n  Map::Build\n",
                            "at most at launch (2):\n  App::Init\n  Combat::Resolve\n",
                            "all the same (1):\n  System::Repair  (not known for other)\n",
                            "turn 3  Fleet::Move x1, Trade::Route x1\n")
                    .containsPattern("(?s)that change.*/Summary/Turn\n.*that never change")
                    .doesNotContain("SelfTest", "note:", "/Sim/players/*");
            assertThat(text(lab, "coverage", "main", "other"))
                    .contains("at most at launch (1):\n  Combat::Resolve\n", "App::Init  (not known for main)");

            JsonNode both = lab.get("/api/coverage?chain=main&chain=other");
            assertThat(both)
                    .isEqualTo(lab.cli("coverage", "main", "other", "--json").json());
            assertThat(both.path("hooks").toString())
                    .contains("{\"hook\":\"Fleet::Move\",\"calledIn\":\"turn\",\"turns\":6,");
            assertThat(both.findValues("changing").toString()).contains("/Sim/players/*/Sav");
            assertThat(both.findValues("constant").toString()).contains("/Sim/players/*/PlryName");

            lab.cli("coverage", "main", "none").assertRefused("no chain named none");
            lab.cli("coverage", "main", "--run", 99).assertRefused("99");
            assertThat(TestLab.send(lab.request("/api/coverage")).statusCode()).isEqualTo(400);
        }
    }

    @Test
    void aRunAddsItsModesAndTheHooksThatOnlyItHas() {
        try (TestLab lab = TestLab.start(folder)) {
            String cfg = "hooks=trace\nhook." + MOVE + "=replace\nhook.System::Repair=off\n";
            int run = lab.verify(Verdict.MATCH, lab.file("b2.dll", DLL), cfg).id();

            assertThat(text(lab, "coverage", "main", "--run", run))
                    .contains(
                            "did not run (4):\n  App::Init  1 call\n  Combat::Resolve  0 calls\n",
                            "left off (1):\n  System::Repair  calls not known\n",
                            "replaced (1):\n  Fleet::Move  4 calls\n")
                    .containsPattern(
                            "whether they are called \\(3\\):\n  App::Init.*\n  Map::Build.*\n  Trade::Route  4");

            lab.post("/api/runs/prune", "olderThan=0s");
            assertThat(text(lab, "coverage", "main", "--run", run))
                    .contains("the hooks that the DLL of run " + run + " has are not known", "Fleet::Move  4 calls");
        }
    }

    @Test
    void aChainOfTheFirstReleaseSaysThatItsHooksAreNotKnownUntilItIsVerified() {
        SimSettings released = SimSettings.defaults().withPopupAtTurn(4).withTraits(Set.of());
        try (TestLab lab = TestLab.bare(folder, released)) {
            TestLab.copy(Path.of("src/test/resources/released-home"), lab.home.root());
            lab.serve();

            assertThat(text(lab, "coverage", "old", "--each-turn", "--run", 3))
                    .contains("of old are not known", "`replayd verify old` under its own build", "turn 2  not known")
                    .contains("/Sim/players")
                    .doesNotContain("called in", "in no chain's DLL");
            assertThat(lab.get("/api/coverage?chain=old").at("/chains/0").toString())
                    .contains("\"hooksKnown\":false", "{\"turn\":2,\"hooks\":null}");

            lab.run(Verdict.MATCH, "verify", "old", "--turns", "2..2");
            assertThat(text(lab, "coverage", "old"))
                    .contains("Combat::Resolve  (not known for old)")
                    .doesNotContain("no turn and no load");

            lab.run(Verdict.MATCH, "verify", "old");
            assertThat(text(lab, "coverage", "old"))
                    .contains("at most at launch (1):\n  Combat::Resolve\n")
                    .doesNotContain("not known");
        }
    }

    @Test
    void theFieldsFollowAChainThatGrowsOrIsReplaced() {
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults()).serve()) {
            loose(lab, "turn1.sav");
            assertThat(text(lab, "coverage", "loose")).contains("only one save", "fields: 0 change", "loose saves");

            loose(lab, "turn1.sav", "turn2.sav");
            JsonNode grown = lab.get("/api/coverage?chain=loose");
            assertThat(grown.findValues("changing").toString()).contains("/Summary/Turn");

            loose(lab, "turn3.sav");
            assertThat(text(lab, "coverage", "loose")).contains("fields: 0 change");

            loose(lab, "turn1.sav", "turn2.sav");
            assertThat(lab.get("/api/coverage?chain=loose")).isEqualTo(grown);
        }
    }

    private static void loose(TestLab lab, String... saves) {
        Path chain = lab.home.chains().resolve("loose");
        AtomicFiles.deleteTree(chain);
        Stream<Object> command = Stream.of("checksum", "--record-chain", chain.resolve("chain.json"));
        text(lab, Stream.concat(command, Stream.of(saves).map(Samples::path)).toArray());
    }
}
