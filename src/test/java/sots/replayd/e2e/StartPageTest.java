package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static sots.replayd.TestLab.MOVE;
import static sots.replayd.TestLab.bug;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;

@LabTest
class StartPageTest {
    private static final String REFUSAL = "//form/*[@role='alert']";

    @TempDir
    Path folder;

    private static void assertRefused(Browser browser, String words) {
        browser.submit();
        browser.awaitText(REFUSAL, words);
        assertThat(browser.text(REFUSAL)).doesNotContain("--", "REST", "`");
    }

    @Test
    void aRefusalNamesTheFormsOwnFields() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("start");
            browser.fill("shim", lab.dll());
            assertRefused(browser, "or add “No new code” to show");
            assertThat(browser.text(REFUSAL)).contains("Add “shim.cfg” with");
            browser.screenshot("start");
            browser.tick("noNewCode");
            browser.fill("requireHook", MOVE);
            assertRefused(browser, "“Hooks that must run” Fleet::Move");
            browser.tick("reload");
            browser.tick("continuous");
            assertRefused(browser, "give “Always play on” or “Load every turn”, not both");

            browser.press("Record");
            browser.fill("name", "main");
            browser.fill("seed", Samples.path("turn1.sav"));
            assertRefused(browser, "“Turns” is missing");
            browser.fill("turns", 2);
            assertRefused(browser, "add turns to it with “Extend the chain”");
            browser.screenshot("start-record");

            browser.press("Sweep");
            browser.fill("save", Samples.path("turn2.sav"));
            browser.fill("set", "fpu.force=off");
            assertRefused(browser, "as in “Settings” fpu.force");
        }
    }

    @Test
    void anUnknownChainInTheAddressSelectsNoOther() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("start/nope");
            browser.awaitText("There is no chain named nope");
            assertThat(browser.find("//input[@value='main']").isSelected()).isFalse();
            assertRefused(browser, "Choose a chain");

            browser.open("start/main");
            TestLab.await("the page", () -> !browser.text().contains("nope"));
            assertThat(browser.find("//input[@value='main']").isSelected()).isTrue();
        }
    }

    @Test
    void everyRequiredHookReachesTheRun() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("start/main");
            browser.fill("shim", lab.dll());
            browser.fill("cfg", lab.file("shim.cfg", "hooks=replace"));
            browser.fill("turns", "2..2");
            browser.fill("requireHook", MOVE + "\n\n Combat::Resolve \n");
            browser.submit();

            browser.awaitText("INCOMPLETE every root matches, but a required hook never ran: Combat::Resolve");
        }
    }

    @Test
    void aVerifyGoesNextAndSupersedesOnlyTheUsersOwn() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.cli("hold");
            int mine = lab.detach("verify", "main", "--as", Browser.USER);
            int theirs = lab.detach("verify", "main", "--as", "linus");
            browser.open("start");
            browser.tick("next");
            browser.tick("supersede");
            browser.submit();
            browser.awaitText("Run 3: verify");

            assertThat(lab.awaitDone(mine).verdict()).isEqualTo(Verdict.INCOMPLETE);
            assertThat(lab.get("/api/status")
                            .path("queue")
                            .valueStream()
                            .map(run -> run.path("id").asInt()))
                    .containsExactly(3, theirs);
        }
    }

    @Test
    void aChainIsRecordedLikeAnotherAndShowsWhereTheyPart() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.open("chains/main");
            browser.press("Record like it");
            browser.fill("name", "new");
            browser.fill("shim", lab.dll(bug(4, MOVE)));
            browser.fill("cfg", lab.file("shim.cfg", "hook." + MOVE + "=replace"));
            browser.submit();

            browser.awaitText("Against main: the two part at turn 4");
            assertThat(browser.text()).contains("RECORDED", "Maint: 0 → 1");
            browser.screenshot("like");
        }
    }

    @Test
    void aDllThatIsBuiltAgainAfterItWasChosenIsNotTakenForAnOutage() throws IOException {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            Path dll = lab.dll();
            browser.open("start/main");
            browser.fill("shim", dll);
            assertRefused(browser, "No new code");
            Files.writeString(dll, "built again");
            Files.setLastModifiedTime(dll, FileTime.from(Instant.now().plusSeconds(5)));

            assertRefused(browser, "has changed since you chose it");
        }
    }
}
