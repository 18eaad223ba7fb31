package sots.replayd;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import sots.replayd.store.AtomicFiles;
import sots.replayd.waiting.Look;
import sots.replayd.waiting.Waiter;

/**
 * Headless Chromium at a lab's dashboard. Its screenshots go to target/screenshots, and closing it asserts that no script
 * has failed.
 */
public final class Browser implements AutoCloseable {
    /** The user's name, as the browser has it. */
    public static final String USER = "ada";
    /** Far from UTC, so that a time in the wrong zone shows. */
    public static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

    private static final Map<String, String> NO_FADING = Map.of("name", "prefers-reduced-motion", "value", "reduce");
    private static final Waiter WAITER = new Waiter(Duration.ofMillis(50));

    public final ChromeDriver driver;
    private final String url;

    /** Logged in, by a user who has given their name. */
    public Browser(TestLab lab) {
        this(lab.url());
        driver.get(lab.cli("dashboard").out().strip());
        find("//nav");
        driver.executeScript("localStorage.setItem('replayd.name', arguments[0])", USER);
    }

    public static Browser loggedOut(TestLab lab) {
        return new Browser(lab.url());
    }

    private Browser(String url) {
        this.url = url;
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.require("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1, EXCLUDE localhost");
        options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Tools.require("chromedriver").toFile())
                        .build(),
                options);
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", ZONE.getId()));
        resize(1280, 800);
    }

    public void open(String page) {
        driver.get(url + "/#/" + page);
    }

    public String text() {
        return text("//body");
    }

    /** What it shows, with a space for each run of white space. */
    public String text(String xpath) {
        return WAITER.until(xpath, Duration.ofMinutes(1), () -> {
            try {
                return Look.met(find(xpath).getText().replaceAll("\\s+", " "));
            } catch (StaleElementReferenceException e) {
                return Look.notYet("it was drawn again");
            }
        });
    }

    public void awaitText(String text) {
        awaitText("//body", text);
    }

    public void awaitText(String xpath, String text) {
        WAITER.until(text, Duration.ofMinutes(2), () -> {
            String shown = text(xpath);
            return Look.when(shown.contains(text), "the page had: " + shown);
        });
    }

    /** The first one on show. */
    public WebElement find(String xpath) {
        return WAITER.until(xpath, Duration.ofMinutes(1), () -> {
            try {
                return all(xpath).stream()
                        .filter(WebElement::isDisplayed)
                        .findFirst()
                        .map(Look::met)
                        .orElse(Look.notYet("none"));
            } catch (StaleElementReferenceException e) {
                return Look.notYet("it was drawn again");
            }
        });
    }

    /** Those that are there now. */
    public List<WebElement> all(String xpath) {
        return driver.findElements(By.xpath(xpath));
    }

    /** Types into the field of that name, in place of what it had. For a file, the text is its path. */
    public void fill(String field, Object text) {
        WebElement input = find("//*[@name='" + field + "']");
        input.clear();
        input.sendKeys(text.toString());
    }

    public void tick(String checkbox) {
        find("//input[@name='" + checkbox + "']").sendKeys(" ");
    }

    /** Tabs to the first button, link or summary whose name begins so, and presses Enter. */
    public void press(String name) {
        WebElement target = find(control(name));
        for (int tabs = 0; tabs < 200; tabs++) {
            if (driver.switchTo().activeElement().equals(target)) {
                new Actions(driver).sendKeys(Keys.ENTER).perform();
                return;
            }
            new Actions(driver).sendKeys(Keys.TAB).perform();
        }
        throw new AssertionError("the keyboard cannot reach " + name);
    }

    /** Sends the page's form. */
    public void submit() {
        find("//main//form/button").sendKeys(Keys.ENTER);
    }

    /** The second click comes late enough for the page to have changed under the pointer. */
    public void doubleClick(String name) {
        Map<?, ?> box = (Map<?, ?>) driver.executeScript(
                "arguments[0].scrollIntoView({block: 'nearest'}); return arguments[0].getBoundingClientRect().toJSON()",
                find(control(name)));
        double x = ((Number) box.get("x")).doubleValue() + 8;
        double y = ((Number) box.get("y")).doubleValue() + 8;
        for (int click = 1; click <= 2; click++) {
            for (String type : List.of("mousePressed", "mouseReleased")) {
                driver.executeCdpCommand(
                        "Input.dispatchMouseEvent",
                        Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", click));
            }
            awaitPolls(1);
        }
    }

    /** The buttons, links and summaries whose name begins so. */
    public static String control(String name) {
        return "//*[self::button or self::a or self::summary][not(@disabled)]"
                + "[starts-with(normalize-space(), '%s') or starts-with(@aria-label, '%s')]".formatted(name, name);
    }

    /** Waits until the page has asked for the status that often, and returns the paths of all that it asked for. */
    public List<String> awaitPolls(int polls) {
        driver.executeScript("performance.clearResourceTimings()");
        return WAITER.until(polls + " polls", Duration.ofMinutes(1), () -> {
            List<String> paths = ((List<?>) driver.executeScript(
                            "return performance.getEntriesByType('resource').map(({name}) => new URL(name).pathname)"))
                    .stream().map(String::valueOf).toList();
            return Collections.frequency(paths, "/api/status") >= polls
                    ? Look.met(paths)
                    : Look.notYet(paths.toString());
        });
    }

    /** Drags over the picker's picture, in the picture's own pixels. With equal ends it is a click. */
    public void drag(int fromX, int fromY, int toX, int toY) {
        WebElement image = find("//div[@class='picker']//img");
        driver.executeScript("arguments[0].scrollIntoView({block: 'nearest'})", image);
        float scale = image.getSize().width / 1024f;
        new Actions(driver)
                .moveToElement(image, Math.round((fromX - 512) * scale), Math.round((fromY - 384) * scale))
                .clickAndHold()
                .moveToElement(image, Math.round((toX - 512) * scale), Math.round((toY - 384) * scale))
                .release()
                .perform();
    }

    /** Whether all of it can be seen without scrolling. */
    public boolean inView(String xpath) {
        return (Boolean) driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return scrollY + box.bottom <= innerHeight && box.right <= innerWidth",
                find(xpath));
    }

    /** Takes the page on a phone and on a desktop, dark and light, and asserts that it never scrolls sideways. */
    public void screenshot(String name) {
        for (int width : new int[] {390, 1280}) {
            resize(width, 800);
            for (String scheme : List.of("dark", "light")) {
                driver.executeCdpCommand(
                        "Emulation.setEmulatedMedia",
                        Map.of(
                                "features",
                                List.of(Map.of("name", "prefers-color-scheme", "value", scheme), NO_FADING)));
                AtomicFiles.write(
                        Path.of("target/screenshots", name + "-" + width + "-" + scheme + ".png"),
                        driver.getScreenshotAs(OutputType.BYTES));
            }
            assertThat((Long) driver.executeScript("return document.documentElement.scrollWidth"))
                    .as("the width of " + name)
                    .isLessThanOrEqualTo(width);
        }
    }

    public void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    @Override
    public void close() {
        try {
            assertThat(driver.manage().logs().get("browser").getAll())
                    .extracting(LogEntry::getMessage)
                    .allMatch(message -> message.contains("Failed to load resource") || message.contains("/login.js"));
        } finally {
            driver.quit();
        }
    }
}
