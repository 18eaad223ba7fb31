package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

/** What the lease costs, in SFTP requests. */
@LabTest
class LeaseCostTest {
    private static final int SAVES = 300;

    private static int requests(TestLab lab, String turns) {
        Map<String, String> before = lab.guestFiles();
        AtomicInteger requests = new AtomicInteger();
        lab.vm().beforeEachSftpRequest(connection -> requests.incrementAndGet());
        lab.run(Verdict.MATCH, "verify", "main", "--turns", turns);
        assertThat(lab.guestFiles()).isEqualTo(before);
        return requests.get();
    }

    @Test
    void eachSaveOfTheGuestsCostsAFewRequestsARun(@TempDir Path folder) throws IOException {
        try (TestLab lab = TestLab.start(folder)) {
            int oneTurn = requests(lab, "2..2");
            int perTurn = (requests(lab, "2..5") - oneTurn) / 3;
            for (int save = 0; save < SAVES; save++) {
                Files.writeString(lab.game("SavedGames/game " + save + ".sav"), "save " + save);
            }
            double perSave = (requests(lab, "2..2") - oneTurn) / (double) SAVES;
            System.out.printf(
                    "SFTP requests: %d for a run of one turn, %d for each further turn, %.1f for each save%n",
                    oneTurn, perTurn, perSave);
            assertThat(perSave).isLessThan(4);
        }
    }
}
