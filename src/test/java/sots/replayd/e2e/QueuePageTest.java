package sots.replayd.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sots.replayd.Browser;
import sots.replayd.LabTest;
import sots.replayd.TestLab;
import sots.replayd.plan.Verdict;
import sots.replayd.sim.Fault;
import tools.jackson.databind.JsonNode;

/** The queue and the VMs on the overview. */
@LabTest
class QueuePageTest {
    private static final String VM = "//article[@class='vm']";

    @TempDir
    Path folder;

    private static List<Integer> queue(TestLab lab) {
        return lab.get("/api/status")
                .path("queue")
                .valueStream()
                .map(run -> run.path("id").asInt())
                .toList();
    }

    private static JsonNode vm(TestLab lab) {
        return lab.get("/api/status").at("/vms/0");
    }

    @Test
    void aLongQueueWithLongLabelsHidesNeitherCancelNorTheFinishedRuns() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            lab.cli("hold", "--as", "x".repeat(150));
            for (int i = 0; i < 15; i++) {
                lab.detach("verify", "main", "--label", i % 2 == 0 ? "a long label ".repeat(15) : "x".repeat(200));
            }
            browser.find(Browser.control("Cancel run 16"));

            browser.awaitText("//*[@id='finished']", "run 1 verify");
            assertThat(browser.all("//tbody/tr")).hasSize(16).allMatch(row -> row.getSize().height < 70);
            assertThat(browser.inView(Browser.control("Cancel run 2"))).isTrue();
            browser.screenshot("long-queue");
            for (String page : List.of("runs", "chains/main", "runs/3")) {
                browser.open(page);
                browser.awaitText("xxxxx");
                assertThat(browser.all("//table[contains(@class, 'runs')]//tr"))
                        .allMatch(row -> row.getSize().height < 90);
                browser.screenshot("long-label-" + page.replace('/', '-'));
            }
        }
    }

    @Test
    void aDoubleClickDoesOneThing() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.cli("hold");
            int first = lab.detach("verify", "main");
            int second = lab.detach("verify", "main");
            browser.find(Browser.control("Cancel run " + second));

            browser.doubleClick("Cancel run " + first);
            assertThat(browser.text("//dialog")).startsWith("Cancel run " + first + "?");
            assertThat(queue(lab)).containsExactly(first, second);
            browser.screenshot("cancel");
            browser.doubleClick("Cancel the run");
            assertThat(lab.awaitDone(first).reason()).isEqualTo("cancelled");
            assertThat(queue(lab)).containsExactly(second);

            browser.open("runs/" + first);
            browser.doubleClick("Resume");
            browser.find(Browser.control("Cancel run " + first));
            assertThat(browser.all("//dialog")).isEmpty();
            assertThat(queue(lab)).containsExactlyInAnyOrder(first, second);

            browser.open("start");
            browser.find("//input[@value='main']");
            browser.doubleClick("Start verifying");
            browser.awaitText("Run 3: verify");
            assertThat(queue(lab)).hasSize(3);
        }
    }

    @Test
    void aVmIsHeldAndReleasedInTheUsersNameWhichIsAskedForOnce() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            browser.driver.executeScript("localStorage.clear()");
            browser.press("Hold VM 140");
            browser.fill("owner", "grace");
            browser.press("Use this name");
            browser.fill("for", "soon");
            browser.press("Hold the VM");
            browser.awaitText("//dialog", "is not a duration");
            browser.fill("for", "2h");
            browser.press("Hold the VM");
            browser.awaitText("Held by grace");
            assertThat(browser.text(VM)).contains("until", localTime(vm(lab).path("until")));

            browser.driver.navigate().refresh();
            browser.press("Release VM 140");
            browser.awaitText(VM, "idle");

            lab.cli("hold", "--as", "linus");
            browser.press("Release VM 140");
            browser.awaitText("//dialog", "It is held by linus");
            assertThat(vm(lab).path("state").asString()).isEqualTo("held");
            browser.press("Release by force");
            browser.awaitText(VM, "idle");

            browser.press("grace");
            browser.fill("owner", "hopper");
            browser.press("Use this name");
            browser.awaitText("//header", "hopper");
        }
    }

    @Test
    void whileARunWaitsForAHeldVmItsScreenIsLiveAndEveryTimeIsLocal() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.run(Verdict.MATCH, "verify", "main", "--turns", "2..2");
            lab.cli("hold", "--as", "linus");
            lab.detach("verify", "main");
            browser.awaitText("//*[@id='queue']", "linus since");
            assertThat(browser.text("//*[@id='queue']")).contains(localTime(vm(lab).path("since")));
            assertThat(browser.text()).doesNotContainPattern("\\dT\\d\\d:\\d\\d");

            browser.awaitPolls(7);
            Object desktop = colourOfTheScreen(browser);
            lab.vm().startGame();
            TestLab.await("another picture", () -> !colourOfTheScreen(browser).equals(desktop));
            browser.screenshot("held");
        }
    }

    @Test
    void aBusyVmShowsItsRunAndItsStepAndCanBeHeld() {
        try (TestLab lab = TestLab.start(folder);
                Browser browser = new Browser(lab)) {
            lab.vm().strike(Fault.LOST_CLICK, 3, 7);
            int run = lab.detach("verify", "main");
            browser.awaitText(VM, "turn 3 · Play the turn");
            assertThat(browser.text(VM)).contains("busy", "run " + run + " verify · main");
            browser.find("//img[@alt='The screen now']");
            browser.screenshot("busy");
            browser.press("Hold VM 140");
            browser.press("Hold the VM");
            browser.awaitText(VM, "Held by " + Browser.USER);
            browser.press("Hold longer");
            browser.fill("for", "3h");
            browser.press("Hold the VM");
            TestLab.await(
                    "a later end",
                    () -> Instant.parse(vm(lab).path("until").asString())
                            .isAfter(Instant.now().plusSeconds(7200)));
            TestLab.await("the dialog to close", () -> browser.all("//dialog").isEmpty());
            browser.press("Cancel run " + run);
            browser.press("Cancel the run");
            assertThat(lab.awaitDone(run).reason()).isEqualTo("cancelled");
        }
    }

    private static String localTime(JsonNode instant) {
        return DateTimeFormatter.ofPattern("HH:mm")
                .format(Instant.parse(instant.asString()).atZone(Browser.ZONE));
    }

    /** Of what the page shows, once it has loaded. */
    private static Object colourOfTheScreen(Browser browser) {
        return browser.driver.executeScript("""
                const [image] = arguments;
                const dot = new OffscreenCanvas(1, 1).getContext('2d');
                const loaded = image.complete ? Promise.resolve() : new Promise((done) => image.addEventListener('load', done));
                return loaded.then(() => {
                  dot.drawImage(image, 0, 0, 1, 1);
                  return dot.getImageData(0, 0, 1, 1).data.join();
                });
                """, browser.find("//img[@alt='The screen now']"));
    }
}
