package sots.replayd.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import sots.replayd.Launched;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.api.RunView;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.SimSettings;
import sots.replayd.store.AtomicFiles;

/**
 * Records a chain while the daemon is killed again and again, each time at a random moment, and compares it with an
 * undisturbed one. The arguments are the number of turns and the seed of the moments.
 */
public final class KillCampaign {
    /** Long enough for a restore, a launch and about two turns. */
    private static final int LONGEST_LIFE_MILLIS = 3000;

    private KillCampaign() {}

    public static void main(String[] arguments) throws Exception {
        int turns = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 50;
        Random random = new Random(arguments.length > 1 ? Long.parseLong(arguments[1]) : 1);
        Path folder = Files.createTempDirectory("replayd-kills");
        try (TestLab lab = TestLab.start(folder, SimSettings.defaults())) {
            Map<String, String> before = lab.guestFiles();
            lab.record(Verdict.RECORDED, "undisturbed", turns);
            int run = lab.detach("record", "killed", "--seed", Samples.path("turn1.sav"), "--turns", turns);
            lab.stopDaemon();
            int kills = 0;
            for (; !Files.exists(lab.home.runs().resolve(run + "/report.json")); kills++) {
                try (var _ = Launched.daemon(Launched.java(), lab)) {
                    Thread.sleep(random.nextInt(LONGEST_LIFE_MILLIS));
                }
            }
            RunView report = lab.serve().report(run);
            assertThat(report.verdict())
                    .as("%s; see %s", report.reason(), folder)
                    .isEqualTo(Verdict.RECORDED);
            assertThat(lab.roots("killed")).isEqualTo(lab.roots("undisturbed"));
            assertThat(lab.guestFiles()).isEqualTo(before);
            assertThat(folder.resolve("lab/dumps")).isEmptyDirectory();
            System.out.println(
                    kills + " kills, " + report.retries() + " attempts retried: the same chain, the guest as it was");
        }
        AtomicFiles.deleteTree(folder);
        System.exit(0);
    }
}
